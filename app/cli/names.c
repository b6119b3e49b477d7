#include "config.h"

#include "app/cli/names.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "app/cli/prompts.h"
#include "app/error.h"
#include "app/formats/project/open.h"
#include "app/io/io.h"
#include "app/model/store.h"

char *
sc_cli_name_output (const ScOptions *options, const char *input)
{
  if (options->output_dir == NULL)
    return NULL;

  g_autofree char *stem = sc_path_stem (input);
  g_autofree char *name = g_strconcat (
      stem, ".", sc_export_extension (&g_array_index (options->outputs, ScOutputRequest, 0).spec),
      NULL);

  return g_build_filename (options->output_dir, name, NULL);
}

static char *
identify (const char *path, int stream)
{
  return sc_is_standard_stream (path) ? sc_descriptor_identity (stream) : sc_file_identity (path);
}

/* `taken` leads from a file to the input that writes it, or to NULL for a file that is read. */
static void
note_input (GHashTable *taken, const char *path)
{
  if (path != NULL)
    g_hash_table_insert (taken, identify (path, STDIN_FILENO), NULL);
}

static void
note_image_of (GHashTable *taken, const char *project)
{
  g_autofree char *image = project != NULL ? sc_project_find_image (project) : NULL;

  note_input (taken, image);
}

static gboolean
claim_output (GHashTable *taken, const char *path, const char *input, GError **error)
{
  g_autofree char *key = identify (path, STDOUT_FILENO);
  gpointer other = NULL;

  if (!g_hash_table_lookup_extended (taken, key, NULL, &other))
    return g_hash_table_insert (taken, g_steal_pointer (&key), (gpointer) input);
  if (other == NULL)
    sc_fail_usage (error, _ ("An output would overwrite this input"));
  else if (other == input)
    sc_fail_usage (error, _ ("Two outputs have this name"));
  else
    {
      g_autofree char *first = sc_path_display (other), *second = sc_path_display (input);

      sc_fail_usage (error, _ ("Both %s and %s would be written here"), first, second);
    }
  sc_error_name_file (error, path);
  return FALSE;
}

/* The inks' colors are not known yet, so the start of their names stands for them. */
static gboolean
claim_separations (GHashTable *taken, const ScOptions *options, GError **error)
{
  for (GStrv input = options->inputs; options->separations != NULL && *input != NULL; input++)
    {
      g_autofree char *stem = sc_path_stem (*input), *pattern = g_strconcat (stem, "-*.png", NULL),
                      *path = g_build_filename (options->separations, pattern, NULL);

      if (!claim_output (taken, path, *input, error))
        return FALSE;
    }
  return TRUE;
}

GHashTable *
sc_cli_check_names (const ScOptions *options, const ScInputs *inputs, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_autofree char *model = sc_model_path (options->model);

  note_input (taken, model);
  note_input (taken, options->image);
  note_image_of (taken, options->recipe);
  note_input (taken, options->palette);
  note_input (taken, options->recipe);
  note_input (taken, options->classes);
  for (guint i = 0; inputs->match != NULL && i < inputs->match->set->files->len; i++)
    note_input (taken, inputs->match->set->files->pdata[i]);
  for (GStrv input = options->inputs; *input != NULL; input++)
    {
      g_autofree char *seeds = sc_cli_find_layer (options->seeds, *input),
                      *mask = sc_cli_find_layer (options->from_mask, *input),
                      *objects = sc_cli_find_objects (options->objects, *input),
                      *trimap = sc_cli_find_layer (options->trimap, *input);

      /* A project may be saved over itself, and the job guards the image. */
      if (options->save_project == NULL || !sc_same_file (options->save_project, *input))
        note_input (taken, *input);
      note_image_of (taken, *input);
      note_input (taken, seeds);
      note_input (taken, mask);
      note_input (taken, objects);
      note_input (taken, trimap);
    }
  for (GStrv input = options->inputs; *input != NULL; input++)
    for (guint i = 0; i < options->outputs->len; i++)
      {
        g_autofree char *in_batch = sc_cli_name_output (options, *input);

        if (!claim_output (taken,
                           in_batch != NULL
                               ? in_batch
                               : g_array_index (options->outputs, ScOutputRequest, i).path,
                           *input, error))
          return NULL;
      }
  if ((options->save_project != NULL
       && !claim_output (taken, options->save_project, options->inputs[0], error))
      || (options->table != NULL && !claim_output (taken, options->table, "--measurements", error))
      || !claim_separations (taken, options, error))
    return NULL;
  return g_steal_pointer (&taken);
}

gboolean
sc_cli_check_late_name (GHashTable *taken, const char *path, GError **error)
{
  g_autofree char *key = identify (path, STDOUT_FILENO);
  gpointer other = NULL;

  if (!g_hash_table_lookup_extended (taken, key, NULL, &other))
    return TRUE;
  sc_fail_usage (error, "%s",
                 other == NULL ? _ ("An output would overwrite this input")
                               : _ ("Two outputs have this name"));
  sc_error_name_file (error, path);
  return FALSE;
}
