#include "config.h"

#include "app/chain/result.h"

#include <glib/gi18n-lib.h>

static void
ref_buffer (ScBuffer **slot)
{
  sc_buffer_ref (*slot);
}

static void
clear_buffer (ScBuffer **slot)
{
  sc_buffer_take (slot, NULL);
}

static void
for_each_buffer (ScResult *result, void (*visit) (ScBuffer **slot))
{
  ScScene *scene = &result->scene;
  ScBuffer **slots[] = { &scene->source,        &scene->alpha,         &scene->to_display,
                         &scene->picture,       &scene->seeds,         &scene->mask,
                         &scene->denoised,      &scene->indices,       &scene->matte,
                         &scene->patch.source,  &scene->patch.alpha,   &scene->patch.denoised,
                         &scene->patch.indices, &scene->entries,       &scene->ids,
                         &scene->id_colors,     &scene->selected_mask, &scene->backing.ground,
                         &scene->backing.shadow };

  for (gsize i = 0; i < G_N_ELEMENTS (slots); i++)
    visit (slots[i]);
}

ScResult *
sc_result_share (const ScResult *result)
{
  ScResult *shared = g_atomic_rc_box_new (ScResult);

  *shared = *result;
  sc_document_ref (shared->document);
  if (result->labels != NULL)
    sc_labels_ref (result->labels);
  if (result->model_problem != NULL)
    shared->model_problem = g_error_copy (result->model_problem);
  if (result->background_problem != NULL)
    shared->background_problem = g_error_copy (result->background_problem);
  for_each_buffer (shared, ref_buffer);
  return shared;
}

ScResult *
sc_result_ref (ScResult *result)
{
  return g_atomic_rc_box_acquire (result);
}

static void
clear_result (gpointer data)
{
  ScResult *result = data;

  sc_document_unref (result->document);
  g_clear_pointer (&result->labels, sc_labels_unref);
  g_clear_error (&result->model_problem);
  g_clear_error (&result->background_problem);
  for_each_buffer (result, clear_buffer);
}

void
sc_result_unref (ScResult *result)
{
  g_atomic_rc_box_release_full (result, clear_result);
}

ScDevice *
sc_result_get_device (const ScResult *result)
{
  return result->scene.source->device;
}

ScBuffer *
sc_result_get_alpha (const ScResult *result)
{
  return result->scene.matte != NULL ? result->scene.matte : result->scene.alpha;
}

double
sc_result_get_noise_sigma (const ScResult *result)
{
  return sc_noise_sigma_for (
      &result->noise, sc_denoise_spec ((ScDenoiseMethod) result->params.value[SC_PARAM_METHOD]));
}

const char *
sc_result_explain_missing_cut (const ScResult *result)
{
  if (result->labels != NULL)
    return NULL;
  if (!sc_params_stage_is_on (&result->params, SC_STAGE_CUT))
    return _ ("Cut Out is switched off");
  return _ ("There is no object stroke, so there is nothing to cut out");
}
