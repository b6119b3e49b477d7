#include "gpu/denoise/split.h"

void
sc_denoise_plan_halve (ScDenoisePlan *plan)
{
  for (int i = 0; i < plan->count; i++)
    sc_denoise_spec (plan->settings[i].method)
        ->halve (plan->settings[i].value, &plan->settings[i].noise);
}

void
sc_split_denoiser_prepare (ScSplitDenoiser *split, ScBuffer *image, const ScDenoisePlan *plan)
{
  if (split->input_serial != image->serial || split->count != plan->count)
    {
      sc_split_denoiser_clear (split);
      split->input_serial = image->serial;
      split->count = plan->count;
      for (int i = 0; i < plan->count; i++)
        {
          split->inputs[i] = plan->count == 1 ? sc_buffer_ref (image) : sc_planes_pick (image, i);
          split->denoisers[i] = sc_denoiser_new ();
        }
    }
  for (int i = 0; i < plan->count; i++)
    sc_denoiser_prepare (split->denoisers[i], split->inputs[i], &plan->settings[i]);
}

static void
join (ScSplitDenoiser *split)
{
  ScBuffer *planes[3] = { NULL };
  gboolean is_new = FALSE;

  for (int i = 0; i < split->count; i++)
    {
      planes[i] = sc_denoiser_get_image (split->denoisers[i]);
      is_new |= planes[i]->serial != split->joined_serials[i];
      split->joined_serials[i] = planes[i]->serial;
    }
  if (is_new)
    sc_buffer_take (&split->image, split->count == 1 ? sc_buffer_ref (planes[0])
                                                     : sc_planes_join (planes, split->count));
}

gboolean
sc_split_denoiser_advance (ScSplitDenoiser *split, const ScWatch *watch, gint64 pause_at)
{
  for (int i = 0; i < split->count; i++)
    if (!sc_denoiser_advance (split->denoisers[i], watch, pause_at))
      return FALSE;
  join (split);
  return TRUE;
}

gboolean
sc_split_denoiser_is_done (const ScSplitDenoiser *split)
{
  for (int i = 0; i < split->count; i++)
    if (!sc_denoiser_is_done (split->denoisers[i]))
      return FALSE;
  return TRUE;
}

void
sc_split_denoiser_clear (ScSplitDenoiser *split)
{
  for (int i = 0; i < split->count; i++)
    {
      sc_denoiser_free (split->denoisers[i]);
      sc_buffer_unref (split->inputs[i]);
    }
  sc_buffer_unref (split->image);
  *split = (ScSplitDenoiser){ 0 };
}
