#include "config.h"

#include "app/folder/orphans.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/folder/listing.h"
#include "app/folder/shelf.h"
#include "app/formats/dataset/set.h"
#include "app/io/io.h"

void
sc_folder_name_orphans (const char *folder, GPtrArray *messages)
{
  g_auto (GStrv) names = sc_shelf_list (folder);

  sc_folder_sort (names);
  for (GStrv name = names; *name != NULL; name++)
    {
      g_autofree char *image = g_build_filename (folder, *name, NULL),
                      *path = sc_shelf_find (folder, *name), *shown = sc_path_display (*name);
      g_autoptr (GBytes) contents = path != NULL && !g_file_test (image, G_FILE_TEST_EXISTS)
                                        ? sc_read_file (path, NULL)
                                        : NULL;
      g_autoptr (ScProject) project = contents != NULL ? sc_project_parse (contents, NULL) : NULL;

      if (project != NULL && sc_document_has_marks (project->document))
        sc_messages_add (messages, path, _ ("The image “%s” is missing"), shown);
    }
}
