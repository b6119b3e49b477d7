#include "config.h"

#include "app/cli/job.h"

#include <glib/gi18n.h>

#include "app/cli/report.h"
#include "app/cli/settings.h"
#include "app/error.h"
#include "app/formats/labels/marks.h"
#include "app/formats/project/open.h"
#include "app/io/io.h"
#include "app/io/outputs.h"

char *
sc_job_find_marks (const char *given, const char *input)
{
  static const char *const extensions[] = { "png",  "PNG",  "tif", "tiff", "TIF",
                                            "TIFF", "webp", "gif", "bmp",  "pgm" };

  if (given == NULL || !g_file_test (given, G_FILE_TEST_IS_DIR))
    return g_strdup (given);

  g_autofree char *stem = sc_path_stem (input);
  g_autofree char *base = g_build_filename (given, stem, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++)
    {
      g_autofree char *path = g_strconcat (base, ".", extensions[i], NULL);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
  return g_strconcat (base, ".png", NULL);
}

static gboolean
add_marks (const ScOptions *options, const char *input, ScDocument *document, GError **error)
{
  g_autofree char *seeds = sc_job_find_marks (options->seeds, input);
  g_autofree char *mask = sc_job_find_marks (options->from_mask, input);
  const ScImage *image = document->image;

  if (seeds != NULL)
    {
      sc_document_take_strokes (document, NULL);
      sc_document_take_base_seeds (document, sc_seeds_load (seeds, image, error));
      if (document->base_seeds == NULL)
        return FALSE;
    }
  if (mask != NULL)
    {
      sc_document_take_base_mask (document, sc_mask_load (mask, image, error));
      if (document->base_mask == NULL)
        return FALSE;
    }
  if (options->box.width > 0)
    {
      document->box =
          sc_rect_intersect (options->box, (ScRect){ 0, 0, image->width, image->height });
      if (document->box.width == 0)
        return sc_fail_usage (error, _ ("--box lies outside the image of %d×%d pixels"),
                              image->width, image->height);
    }
  return TRUE;
}

static ScDocument *
read_document (const ScRun *run, const char *input, GError **error)
{
  const ScOptions *options = run->options;
  g_autoptr (ScWork) work = sc_work_open (
      input, &(ScOpenOptions){ { options->page, options->save_project != NULL }, options->image },
      error);

  if (work == NULL)
    return NULL;
  if (options->image != NULL && !work->modified)
    {
      sc_fail_usage (error, _ ("--image needs a project as the input"));
      return NULL;
    }
  if (options->page != 0 && work->project_path != NULL)
    {
      sc_fail_usage (error, _ ("--page needs an image as the input"));
      return NULL;
    }
  if (run->recipe != NULL)
    sc_document_adopt_settings (work->document, run->recipe);
  if (!add_marks (options, input, work->document, error)
      || !sc_settings_apply (options, run->palette, work->document, error))
    return NULL;
  if (work->document->image->note != NULL)
    sc_print_note (input, work->document->image->note);
  return sc_document_ref (work->document);
}

/* Only a picture changes what is computed, and it comes first. Hard masks need no soft edge. */
static ScDocument *
prepare (const ScOptions *options, const char *input, ScDocument *document)
{
  const ScOutputRequest *outputs = (const ScOutputRequest *) options->outputs->data;
  g_autoptr (ScDocument) exported = options->outputs->len > 0
                                        ? sc_export_prepare_document (document, &outputs[0].spec)
                                        : sc_document_ref (document);
  ScDocument *prepared = sc_document_copy (exported);
  gboolean all_hard =
      options->outputs->len > 0 && !sc_params_stage_is_on (&prepared->params, SC_STAGE_COLORS);

  for (guint i = 0; i < options->outputs->len; i++)
    all_hard &= sc_export_kind_spec (outputs[i].spec.kind)->needs_cut
                && outputs[i].spec.kind != SC_EXPORT_MATTE;
  if (all_hard)
    prepared->params.value[SC_PARAM_EDGE_WIDTH] = 0;
  if (sc_params_stage_is_on (&document->params, SC_STAGE_COLORS)
      && prepared->params.value[SC_PARAM_K] < document->params.value[SC_PARAM_K])
    sc_print_note (input, _ ("Transparency takes one entry, so the palette has 255 colors."));
  return prepared;
}

/* Takes over `contents`, which is NULL after an error. */
static gboolean
add_file (ScOutputs *files, const char *path, GBytes *contents, const ScImage *source,
          GError **error)
{
  g_autoptr (GBytes) owned = contents;

  if (owned != NULL && source->path != NULL && sc_same_file (path, source->path))
    sc_fail_usage (error, _ ("An output would overwrite this input"));
  else if (owned != NULL)
    return sc_outputs_add (files, path, owned, error);
  sc_error_name_file (error, path);
  return FALSE;
}

static gboolean
write_outputs (const ScOptions *options, const ScDocument *document, const ScResult *result,
               const char *batch_output, GError **error)
{
  g_autoptr (ScOutputs) files = sc_outputs_new ();

  for (guint i = 0; i < options->outputs->len; i++)
    {
      const ScOutputRequest *request = &g_array_index (options->outputs, ScOutputRequest, i);
      const char *path = request->path != NULL ? request->path : batch_output;

      if (!add_file (files, path, sc_export_encode (result, &request->spec, error), document->image,
                     error))
        return FALSE;
      if (sc_export_loses_alpha (result, &request->spec))
        sc_print_note (path, _ ("The format has no transparency, so the background is white."));
    }
  if (options->save_project != NULL
      && !add_file (files, options->save_project,
                    sc_project_encode (document, options->save_project, NULL, error),
                    document->image, error))
    return FALSE;
  return sc_outputs_commit (files, error);
}

static ScResult *
compute (const ScRun *run, const char *input, ScDocument *document, GError **error)
{
  g_autoptr (ScResult) result = sc_engine_run (run->engine, document, error);

  if (result != NULL && result->scene.mask == NULL && sc_document_asks_for_cut (document))
    sc_fail (error, "%s", sc_result_explain_missing_mask (result));
  else if (result != NULL)
    return g_steal_pointer (&result);

  g_autofree char *seeds = result != NULL ? sc_job_find_marks (run->options->seeds, input) : NULL;

  sc_error_name_file (error, seeds != NULL ? seeds : input);
  return NULL;
}

gboolean
sc_job_run (const ScRun *run, const char *input, const char *batch_output, GError **error)
{
  g_autoptr (ScDocument) document = read_document (run, input, error);

  if (document == NULL)
    return FALSE;

  g_autoptr (ScDocument) prepared = prepare (run->options, input, document);

  for (;;)
    {
      g_autoptr (ScResult) result = compute (run, input, prepared, error);
      g_autoptr (GError) problem = NULL;

      if (result == NULL)
        return FALSE;
      if (write_outputs (run->options, document, result, batch_output, &problem))
        {
          if (run->options->json)
            sc_print_report (input, result);
          return TRUE;
        }
      if (!sc_engine_abandon_gpu (run->engine, result, problem))
        {
          g_propagate_error (error, g_steal_pointer (&problem));
          return FALSE;
        }
    }
}
