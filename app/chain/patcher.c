#include "app/chain/patcher.h"

/* In the patch's pixels. It keeps the effect of the patch's own border off the screen... */
#define MARGIN 24
/* ...and this gives a denoiser's blocks the places that they have in the whole image. */
#define ALIGNMENT 16
#define MOST_HALVINGS 8

double
sc_patch_count_pixels (ScPatchPlace place)
{
  return ldexp ((double) place.area.width * place.area.height, -2 * place.halvings);
}

ScPatchPlace
sc_patch_place (const ScViewport *viewport, ScRect image, double budget)
{
  double zoom = viewport->zoom;
  if (zoom <= 0)
    return (ScPatchPlace){ 0 };

  int halvings = CLAMP ((int) lround (-log2 (zoom)), 0, MOST_HALVINGS), margin = MARGIN << halvings;
  ScRect area = sc_rect_intersect (image, (ScRect){ (int) (-viewport->left / zoom) - margin,
                                                    (int) (-viewport->top / zoom) - margin,
                                                    (int) (viewport->width / zoom) + 2 * margin,
                                                    (int) (viewport->height / zoom) + 2 * margin });
  double excess =
      1 - sqrt (budget / fmax (sc_patch_count_pixels ((ScPatchPlace){ area, halvings }), budget));
  int across = (int) (excess * area.width / 2), down = (int) (excess * area.height / 2);
  int left = (area.x + across) & -(ALIGNMENT << halvings),
      top = (area.y + down) & -(ALIGNMENT << halvings);

  return (ScPatchPlace){
    { left, top, area.x + area.width - across - left, area.y + area.height - down - top }, halvings
  };
}

static ScBuffer *
take_part (const ScBuffer *planes, ScPatchPlace place)
{
  return planes == NULL ? NULL
                        : sc_pixels_shrink (planes, place.area,
                                            sc_div_up (place.area.width, 1 << place.halvings),
                                            sc_div_up (place.area.height, 1 << place.halvings));
}

void
sc_patcher_prepare (ScPatcher *patcher, const ScSourceStage *source, const ScBuffer *noisy,
                    ScDenoisePlan plan, ScPatchPlace place)
{
  if (patcher->noisy_serial != noisy->serial || patcher->place.halvings != place.halvings
      || !sc_rect_equal (patcher->place.area, place.area))
    {
      sc_patcher_clear (patcher);
      patcher->place = place;
      patcher->noisy_serial = noisy->serial;
      patcher->source = take_part (source->planes, place);
      patcher->alpha = take_part (source->alpha, place);
      patcher->noisy =
          noisy == source->planes ? sc_buffer_ref (patcher->source) : take_part (noisy, place);
    }
  for (int i = 0; i < place.halvings; i++)
    sc_denoise_plan_halve (&plan);
  sc_split_denoiser_prepare (&patcher->denoiser, patcher->noisy, &plan);
}

ScPatch
sc_patcher_get_patch (const ScPatcher *patcher)
{
  return (ScPatch){ patcher->place.area, patcher->source, patcher->alpha, patcher->denoiser.image };
}

void
sc_patcher_clear (ScPatcher *patcher)
{
  sc_split_denoiser_clear (&patcher->denoiser);
  sc_buffer_unref (patcher->source);
  sc_buffer_unref (patcher->alpha);
  sc_buffer_unref (patcher->noisy);
  *patcher = (ScPatcher){ 0 };
}
