#include "config.h"

#include "app/cli/dataset.h"

#include <glib/gi18n.h>

#include "app/cli/prompts.h"
#include "app/cli/report.h"
#include "app/dataset/walk.h"
#include "app/dataset/writer.h"
#include "app/error.h"
#include "app/folder/shelf.h"
#include "app/formats/image/signature.h"
#include "app/io/io.h"

typedef struct
{
  const ScRun *run;
  ScDatasetWriter *writer;
  char *top; /* the folder from which images are named if their own names clash, or NULL */
} Export;

static char *
name_from (const char *folder, const char *path)
{
  g_autofree char *from = g_canonicalize_filename (folder, NULL),
                  *to = g_canonicalize_filename (path, NULL);

  return sc_path_relative (from, to);
}

static char *
name_input (const ScRun *run, const char *input)
{
  const char *folder = g_hash_table_lookup (run->inputs->folders, input);

  return folder != NULL ? name_from (folder, input) : g_path_get_basename (input);
}

static char *
find_top (const ScRun *run)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *top = g_canonicalize_filename (run->options->inputs[0], NULL);
  gboolean clashes = FALSE;

  for (GStrv input = run->options->inputs; *input != NULL; input++)
    {
      g_autofree char *path = g_canonicalize_filename (*input, NULL);

      clashes |= !g_hash_table_add (names, name_input (run, *input));
      while (!g_str_has_prefix (path, top) || path[strlen (top)] != '/')
        *strrchr (top, '/') = '\0';
    }
  return clashes ? g_strconcat (top, "/", NULL) : NULL;
}

/* A project's image has a name of its own. */
static char *
name_image (const Export *export, const char *input, const ScImage *image)
{
  if (image->path == NULL)
    {
      g_autofree char *stem =
          sc_is_standard_stream (input) ? g_strdup ("image") : sc_path_stem (input);
      g_autofree char *format = g_ascii_strdown (sc_signature_find (image->encoded)->name, -1);

      return g_strconcat (stem, ".", g_str_equal (format, "jpeg") ? "jpg" : format, NULL);
    }
  if (export->top != NULL)
    return name_from (export->top, image->path);
  return name_input (export->run, sc_same_file (input, image->path) ? input : image->path);
}

/* Whether more than its stored work can put the image into the set. */
static gboolean
is_asked_for (const ScRun *run, const char *input)
{
  g_autofree char *path = g_canonicalize_filename (input, NULL);

  return sc_options_have_marks (run->options)
         || (run->recipe != NULL && sc_document_is_counting (run->recipe))
         || (run->inputs->match != NULL && sc_match_find (run->inputs->match, path) != NULL);
}

/* Returns FALSE without an error for an image that nobody has labelled yet. */
static gboolean
add_input (const Export *export, const char *input, GError **error)
{
  const ScRun *run = export->run;
  g_autofree char *shelf =
                      is_asked_for (run, input) ? NULL : sc_inputs_find_shelf (run->inputs, input),
                  *base = g_path_get_basename (input),
                  *project = shelf != NULL ? sc_shelf_find (shelf, base) : NULL;
  g_autoptr (ScDocument) document =
      shelf == NULL || project != NULL ? sc_job_read (run, input, error) : NULL;

  if (document == NULL || (shelf != NULL && !sc_document_is_labelled (document)))
    return FALSE;

  g_autofree char *name = name_image (export, input, document->image);
  g_autoptr (ScResult) result = sc_dataset_writer_add (export->writer, document, name, error);

  if (result == NULL)
    return FALSE;
  sc_job_note_classes (run, input, document);

  g_autoptr (GBytes) report = run->options->json ? sc_report_encode (input, result) : NULL;
  if (report != NULL)
    sc_print_line (report);
  return TRUE;
}

static ScNamer *
protect_inputs (const ScRun *run)
{
  const ScOptions *options = run->options;
  const char *others[] = { options->classes, options->recipe, options->image };
  const GPtrArray *imported = run->inputs->match != NULL ? run->inputs->match->set->files : NULL;
  ScNamer *namer = sc_namer_new ();

  for (GStrv input = options->inputs; *input != NULL; input++)
    {
      g_autofree char *seeds = sc_cli_find_layer (options->seeds, *input),
                      *mask = sc_cli_find_layer (options->from_mask, *input),
                      *objects = sc_cli_find_objects (options->objects, *input),
                      *trimap = sc_cli_find_layer (options->trimap, *input),
                      *image = sc_path_has_extension (*input, SC_PROJECT_EXTENSION)
                                   ? sc_project_find_image (*input)
                                   : NULL;
      const char *paths[] = { *input, seeds, mask, objects, trimap, image };

      for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
        sc_namer_protect (namer, paths[i]);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    sc_namer_protect (namer, others[i]);
  for (guint i = 0; imported != NULL && i < imported->len; i++)
    sc_namer_protect (namer, imported->pdata[i]);
  return namer;
}

gboolean
sc_cli_write_dataset (const ScRun *run, GError **error)
{
  const ScOptions *options = run->options;
  g_autoptr (ScNamer) namer = protect_inputs (run);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  ScDatasetOrder order = { options->dataset, options->rle,  options->output_dir, namer,
                           run->runner,      .notes = notes };
  g_autoptr (ScDatasetWriter) writer = sc_dataset_writer_new (&order, error);
  g_autofree char *top = find_top (run);
  Export export = { run, writer, top };
  int total = (int) g_strv_length (options->inputs), done = 0, failed = 0, misused = 0;

  if (writer == NULL)
    return FALSE;
  for (int i = 0; i < total; i++)
    {
      g_autoptr (GError) problem = NULL;

      sc_print_progress (i, total);
      done += add_input (&export, options->inputs[i], &problem);
      for (guint j = 0; j < notes->len; j++)
        sc_print_message ("%s", (const char *) notes->pdata[j]);
      g_ptr_array_set_size (notes, 0);
      if (problem == NULL)
        continue;
      sc_job_explain_model (&problem);
      sc_print_failure (options->inputs[i], problem, options->json);
      failed++;
      misused += g_error_matches (problem, SC_ERROR, SC_ERROR_USAGE);
    }
  if (done + failed == 0)
    return sc_fail (error, _ ("No image has objects or is marked done"));
  if (done > 0 && !sc_dataset_writer_finish (writer, error))
    return FALSE;
  return sc_print_summary (done, total - done - failed, failed, misused, error);
}
