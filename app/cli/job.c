#include "config.h"

#include "app/cli/job.h"

#include <glib/gi18n.h>

#include "app/cli/prompts.h"
#include "app/cli/report.h"
#include "app/cli/settings.h"
#include "app/document/classes.h"
#include "app/error.h"
#include "app/export/losses.h"
#include "app/folder/listing.h"
#include "app/formats/project/open.h"
#include "app/io/io.h"
#include "app/io/outputs.h"
#include "app/model/store.h"

ScDocument *
sc_job_read (const ScRun *run, const char *input, GError **error)
{
  const ScOptions *options = run->options;
  ScOpenOptions how = { options->load, options->image };

  how.load.checksum = options->save_project != NULL;
  how.load.most_pixels = run->most_pixels;

  g_autoptr (ScWork) work = sc_inputs_open (run->inputs, input, &how, error);

  if (work == NULL)
    return NULL;
  if (options->image != NULL && !work->modified)
    {
      sc_fail_usage (error, _ ("--image needs a project as the input"));
      return NULL;
    }
  if ((how.load.page != 0 || how.load.channel != 0) && work->project_path != NULL)
    {
      sc_fail_usage (error, _ ("%s needs an image as the input"),
                     how.load.page != 0 ? "--page" : "--channel");
      return NULL;
    }
  if (run->recipe != NULL)
    sc_document_adopt_settings (work->document, run->recipe);
  if (run->classes != NULL)
    sc_classes_put_first (work->document, (const char *const *) run->classes);
  if (!sc_inputs_import (run->inputs, input, work->document, run->runner, error)
      || !sc_cli_add_prompts (options, input, work->document, error))
    return NULL;
  /* A data set may have images without objects, which the cut's flags do not concern. */
  if ((!options->writes_dataset || sc_document_has_marks (work->document))
      && (!sc_settings_apply (options, run->palette, work->document, error)
          || !sc_cli_choose_candidate (options, work->document, error)))
    return NULL;
  if (work->document->image->note != NULL)
    sc_print_note (input, work->document->image->note);
  return sc_document_ref (work->document);
}

/* Takes over `contents`, which is NULL after an error. */
static gboolean
add_file (ScOutputs *files, const char *path, GBytes *contents, const ScImage *source,
          GError **error)
{
  g_autoptr (GBytes) owned = contents;

  if (owned != NULL && source->path != NULL && !sc_is_standard_stream (path)
      && sc_same_file (path, source->path))
    sc_fail_usage (error, _ ("An output would overwrite this input"));
  else if (owned != NULL)
    return sc_outputs_add (files, path, owned, error);
  sc_error_name_file (error, path);
  return FALSE;
}

typedef struct
{
  const ScOptions *options;
  const char *input;
  const char *batch_output;
  int object;
  gboolean has_result;
} Job;

/* One result serves all outputs and the report. Only a picture changes what is computed, and it
 * comes first. Hard masks need no soft edge. */
static ScTarget
choose_target (const Job *job, const ScDocument *document)
{
  const GArray *outputs = job->options->outputs;
  ScTarget target = outputs->len > 0
                        ? sc_export_target (&g_array_index (outputs, ScOutputRequest, 0).spec)
                        : SC_WHOLE_CHAIN;

  target.last = SC_STAGE_COLORS;
  target.object = job->object;
  target.hard_edge =
      outputs->len > 0 && !sc_params_stage_is_on (&document->params, SC_STAGE_COLORS);
  for (guint i = 0; i < outputs->len; i++)
    {
      ScExportKind kind = g_array_index (outputs, ScOutputRequest, i).spec.kind;

      target.hard_edge &= sc_export_kind_spec (kind)->needs_cut && kind != SC_EXPORT_MATTE;
    }
  return target;
}

void
sc_job_explain_model (GError **error)
{
  if (error == NULL || (*error)->domain != SC_MODEL_ERROR)
    return;

  g_autoptr (GError) problem = g_steal_pointer (error);

  if (problem->code == SC_MODEL_ERROR_MISSING)
    sc_fail (error, _ ("%s. Fetch it with --download-model, or name its folder with --model"),
             problem->message);
  else
    sc_fail (error, _ ("%s. Remove it, and fetch it again with --download-model"),
             problem->message);
}

static gboolean
check_result (const Job *job, const ScResult *result, GError **error)
{
  if (result->model_problem != NULL)
    {
      g_propagate_error (error, g_error_copy (result->model_problem));
      sc_job_explain_model (error);
      return FALSE;
    }
  if (result->labels != NULL || !sc_params_stage_is_on (&result->params, SC_STAGE_CUT)
      || !sc_document_has_marks (result->document))
    return TRUE;

  g_autofree char *seeds = sc_cli_find_layer (job->options->seeds, job->input);
  sc_fail (error, "%s", sc_result_explain_missing_cut (result));
  sc_error_name_file (error, seeds != NULL ? seeds : job->input);
  return FALSE;
}

static gboolean
write_outputs (ScResult *result, gpointer data, GError **error)
{
  Job *job = data;
  const ScOptions *options = job->options;
  const ScDocument *document = result->document;
  g_autoptr (ScOutputs) files = sc_outputs_new ();

  job->has_result = TRUE;
  if (!check_result (job, result, error))
    return FALSE;
  for (guint i = 0; i < options->outputs->len; i++)
    {
      ScOutputRequest request = g_array_index (options->outputs, ScOutputRequest, i);
      const char *path = request.path != NULL ? request.path : job->batch_output;

      request.spec.object = job->object;
      if (!add_file (files, path, sc_export_encode (result, &request.spec, error), document->image,
                     error))
        return FALSE;
      if (sc_export_loses_alpha (result, &request.spec))
        sc_print_note (path, _ ("The format has no transparency, so the background is white."));

      g_autofree char *losses = sc_export_describe_losses (document->image, &request.spec);

      if (losses != NULL)
        sc_print_note (path, losses);
    }
  if (options->save_project != NULL
      && !add_file (files, options->save_project,
                    sc_project_encode (document,
                                       sc_is_standard_stream (options->save_project)
                                           ? NULL
                                           : options->save_project,
                                       NULL, error),
                    document->image, error))
    return FALSE;
  if (!sc_outputs_commit (files, error))
    return FALSE;
  for (guint i = 0; i < options->outputs->len; i++)
    sc_folder_note_export (g_array_index (options->outputs, ScOutputRequest, i).path,
                           document->image->path);
  sc_folder_note_export (job->batch_output, document->image->path);
  return TRUE;
}

static void
note_empty_objects (const char *input, const ScResult *result)
{
  const ScDocument *document = result->document;

  for (guint i = 0;
       result->labels != NULL && document->objects->len > 1 && i < document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (document, i);

      if (sc_labels_get_region (result->labels, object->id) == NULL)
        {
          g_autofree char *title = sc_object_dup_title (object),
                          *note = g_strdup_printf (_ ("“%s” has no pixels."), title);

          sc_print_note (input, note);
        }
    }
}

/* Without case, width, spaces and punctuation. */
static char *
fold_name (const char *name)
{
  g_autofree char *folded = g_utf8_casefold (name, -1),
                  *plain = g_utf8_normalize (folded, -1, G_NORMALIZE_NFKC);
  GString *letters = g_string_new (NULL);

  for (const char *at = plain; *at != '\0'; at = g_utf8_next_char (at))
    if (!g_unichar_ispunct (g_utf8_get_char (at)) && !g_unichar_isspace (g_utf8_get_char (at)))
      g_string_append_unichar (letters, g_utf8_get_char (at));
  return g_string_free (letters, FALSE);
}

/* A slip of the pen would make a class without a word. */
void
sc_job_note_classes (const ScRun *run, const char *input, const ScDocument *document)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint listed = run->classes != NULL ? g_strv_length (run->classes) : 0;

  for (guint i = listed; i < document->classes->len; i++)
    {
      char *name = document->classes->pdata[i], *key = fold_name (name);
      const char *alike = g_hash_table_lookup (seen, key);
      g_autofree char *note =
          listed > 0 ? g_strdup_printf (
              _ ("The class “%s” is not in the list, and gets the number %u."), name, i + 1)
          : alike != NULL ? g_strdup_printf (_ ("“%s” and “%s” count as two classes."), alike, name)
                          : NULL;

      g_hash_table_insert (seen, key, name);
      if (note != NULL)
        sc_print_note (input, note);
    }
}

gboolean
sc_job_run (const ScRun *run, const char *input, const char *batch_output, GError **error)
{
  g_autoptr (ScDocument) document = sc_job_read (run, input, error);
  Job job = { run->options, input, batch_output };

  if (document == NULL || !sc_cli_find_object (run->options, document, &job.object, error))
    return FALSE;

  g_autoptr (ScResult) result = sc_runner_run (
      run->runner,
      &(ScRunnerJob){ document, choose_target (&job, document), NULL, write_outputs, &job }, error);
  if (result == NULL)
    {
      if (!job.has_result)
        sc_error_name_file (error, input);
      return FALSE;
    }

  if (sc_params_stage_is_on (&document->params, SC_STAGE_COLORS)
      && result->params.value[SC_PARAM_K] < document->params.value[SC_PARAM_K])
    sc_print_note (input, _ ("Transparency takes one entry, so the palette has 255 colors."));
  note_empty_objects (input, result);
  sc_job_note_classes (run, input, document);
  if (run->options->json)
    sc_print_report (input, result);
  return TRUE;
}
