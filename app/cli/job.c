#include "config.h"

#include "app/cli/job.h"

#include <glib/gi18n.h>

#include "app/cli/finishing.h"
#include "app/cli/outputs.h"
#include "app/cli/prompts.h"
#include "app/cli/report.h"
#include "app/cli/settings.h"
#include "app/count/counter.h"
#include "app/document/classes.h"
#include "app/document/search.h"
#include "app/error.h"
#include "app/export/binder.h"
#include "app/formats/project/open.h"
#include "app/model/store.h"

static gboolean
count (const ScOptions *options, const char *input, ScDocument **document, GError **error)
{
  gboolean is_asked = sc_settings_ask_for_finds (options) || sc_options_have_marks (options);

  if (sc_document_is_counting (*document) && is_asked)
    sc_search_begin (*document);
  if (sc_document_is_counting (*document) && (*document)->search.examples == NULL
      && (*document)->search.lesson.radius == 0)
    return sc_fail_usage (error, _ ("--%s needs one of %s"), "find-similar",
                          "--seeds, --click, --objects, --recipe");
  if (sc_count_settle (document, error)
      && (!sc_document_is_counting (*document) || (*document)->search.lesson.radius > 0
          || sc_fail (error, _ ("No example stands out from what is around it"))))
    return TRUE;
  sc_error_name_file (error, input);
  return FALSE;
}

ScDocument *
sc_job_read (const ScRun *run, const char *input, GError **error)
{
  const ScOptions *options = run->options;
  ScOpenOptions how = { options->load, options->image };

  how.load.checksum = options->save_project != NULL;
  /* So that no note says that the other pages are left out. */
  how.load.page = options->all_pages ? MAX (how.load.page, 1) : how.load.page;
  how.load.most_pixels = run->most_pixels;

  g_autoptr (ScWork) work = sc_inputs_open (run->inputs, input, &how, error);

  if (work == NULL)
    return NULL;
  if (options->image != NULL && !work->modified)
    {
      sc_fail_usage (error, _ ("--image needs a project as the input"));
      return NULL;
    }
  if ((options->load.page != 0 || how.load.channel != 0) && work->project_path != NULL)
    {
      sc_fail_usage (error, _ ("%s needs an image as the input"),
                     options->load.page != 0 ? "--page" : "--channel");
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
  if ((!options->writes_dataset || sc_document_has_marks (work->document)
       || sc_document_is_counting (work->document))
      && (!sc_settings_apply (options, run->palette, work->document, error)
          || !sc_cli_choose_candidate (options, work->document, error)))
    return NULL;
  if (!count (options, input, &work->document, error))
    return NULL;
  if (work->document->image->note != NULL)
    sc_print_note (input, work->document->image->note);
  return sc_document_ref (work->document);
}

typedef struct
{
  const ScRun *run;
  const char *input;
  int object;
  ScCliOutputs *outputs;
  gboolean has_result;
  GPtrArray *reports; /* of GBytes, for when the files are there */
} Job;

/* One result serves all outputs and the report. Only a picture changes what is computed, and it
 * comes first. Hard masks need no soft edge. */
static ScTarget
choose_target (const Job *job, const ScDocument *document)
{
  const GArray *outputs = job->run->options->outputs;
  ScTarget target = outputs->len > 0
                        ? sc_export_target (&g_array_index (outputs, ScOutputRequest, 0).spec)
                        : (ScTarget){ 0 };

  target.last = MAX (target.last, SC_STAGE_COLORS);
  target.object = job->object;
  target.hard_edge = (outputs->len > 0 || job->run->options->table != NULL)
                     && !sc_params_stage_is_on (&document->params, SC_STAGE_COLORS);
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

  g_autofree char *seeds = sc_cli_find_layer (job->run->options->seeds, job->input);
  sc_fail (error, "%s", sc_result_explain_missing_cut (result));
  sc_error_name_file (error, seeds != NULL ? seeds : job->input);
  return FALSE;
}

static gboolean
add_page (ScResult *result, gpointer data, GError **error)
{
  Job *job = data;

  job->has_result = TRUE;
  return check_result (job, result, error) && sc_cli_outputs_add_page (job->outputs, result, error);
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

/* It leaves no row in a table, and may come of another exposure than the examples had. */
static void
note_empty_count (const char *input, const ScImage *image)
{
  g_autofree char *note =
      image->n_pages > 1
          ? g_strdup_printf (_ ("Nothing on page %d is like the examples."), image->page)
          : g_strdup (_ ("Nothing is like the examples."));

  sc_print_note (input, note);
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

static gboolean
run_page (Job *job, ScDocument *document, GError **error)
{
  job->has_result = FALSE;

  g_autoptr (ScResult) result = sc_runner_run (
      job->run->runner,
      &(ScRunnerJob){ document, choose_target (job, document), NULL, add_page, job }, error);
  if (result == NULL)
    {
      if (!job->has_result)
        sc_error_name_file (error, job->input);
      return FALSE;
    }

  if (sc_params_stage_is_on (&document->params, SC_STAGE_COLORS)
      && result->params.value[SC_PARAM_K] < document->params.value[SC_PARAM_K])
    sc_print_note (job->input, _ ("Transparency takes one entry, so the palette has 255 colors."));
  if (job->run->options->table != NULL && !sc_document_asks_for_cut (document)
      && document->pages == NULL)
    sc_print_note (job->input, sc_result_explain_missing_cut (result));
  if (sc_document_is_counting (document) && document->objects->len == 0)
    note_empty_count (job->input, document->image);
  note_empty_objects (job->input, result);
  if (job->run->options->json)
    g_ptr_array_add (job->reports, sc_report_encode (job->input, result));
  return TRUE;
}

/* The options' settings hold on every page, and so do their marks, unless they are examples. */
static gboolean
repeat_options (const Job *job, ScDocument *document, GError **error)
{
  const ScOptions *options = job->run->options;

  sc_settings_apply_to_objects (options, document);
  return !sc_options_have_marks (options) || sc_document_is_counting (document)
         || (sc_cli_add_prompts (options, job->input, document, error)
             && sc_cli_choose_candidate (options, document, error));
}

static gboolean
run_pages (Job *job, ScDocument **document, GError **error)
{
  int first = (*document)->image->page, n_pages = (*document)->image->n_pages;

  for (int page = 1; page <= n_pages; page++)
    if (!sc_binder_turn (document, page, error)
        || (page != first && !repeat_options (job, *document, error))
        || !run_page (job, *document, error))
      return FALSE;
  return job->run->options->save_project == NULL || sc_binder_turn (document, first, error);
}

static void
replace_preset (ScDocument **document, const ScPreset *preset)
{
  g_autoptr (ScDocument) before = *document;

  *document = sc_document_copy (before);
  sc_preset_apply (preset, *document);
}

gboolean
sc_job_run (const ScRun *run, const char *input, const ScBatchPart *part, GError **error)
{
  g_autoptr (ScDocument) document = sc_job_read (run, input, error);
  g_autoptr (GPtrArray) reports = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  Job job = { run, input, .reports = reports };

  if (document == NULL || !sc_cli_find_object (run->options, document, &job.object, error))
    return FALSE;

  ScPreset own = sc_preset_of (document), finished = own;

  if (!sc_finishing_apply (run->options, &finished, error))
    return FALSE;
  replace_preset (&document, &finished);

  gboolean has_pages = run->options->all_pages && document->image->n_pages > 1;
  g_autoptr (ScCliOutputs) outputs = job.outputs = sc_cli_outputs_new (&(ScOutputOrder){
      run->options, run->taken, input, part->output, part->name, job.object, has_pages });
  gpointer permit = run->permits != NULL ? g_async_queue_pop (run->permits) : NULL;
  gboolean done = has_pages ? run_pages (&job, &document, error) : run_page (&job, document, error);

  if (permit != NULL)
    g_async_queue_push (run->permits, permit);
  if (!done)
    return FALSE;
  if (!sc_finishing_is_lasting (run->options))
    replace_preset (&document, &own);
  if (!sc_cli_outputs_commit (outputs, document, part->tables, error))
    return FALSE;

  sc_job_note_classes (run, input, document);
  for (guint i = 0; i < reports->len; i++)
    sc_print_line (reports->pdata[i]);
  return TRUE;
}
