#include "config.h"

#include "app/export/layout.h"

#include <glib/gi18n-lib.h>

#include "app/document/preset.h"
#include "app/error.h"
#include "app/export/download.h"
#include "app/export/framing.h"
#include "app/formats/image/profile.h"

static gboolean
crop (ScDevice *device, const ScBuffer *alpha, ScRect *area, GError **error)
{
  g_autoptr (ScImage) opacities = sc_export_download_alpha (device, alpha, *area, error);

  if (opacities == NULL)
    return FALSE;
  *area = sc_image_bound_nonzero (opacities);
  return area->width > 0
         || sc_fail (error, _ ("The object is empty, so there is nothing to crop to"));
}

gboolean
sc_layout_frame (ScDevice *device, const ScResult *result, ScFraming *framing, GError **error)
{
  const double *value = result->params.value;
  const ScBacking *backing = &result->scene.backing;
  const ScBuffer *alpha = sc_result_get_alpha (result);
  ScRect subject = sc_document_bounds (result->document);
  gboolean crops = value[SC_PARAM_CROP] != 0 && alpha != NULL;

  if (crops && !crop (device, alpha, &subject, error))
    return FALSE;
  /* A margin is measured from the object, so that a series lines up, and has the shadow in it. */
  if (crops && backing->shadow != NULL && value[SC_PARAM_MARGIN] == 0)
    subject = sc_rect_enclose (subject, backing->shadow_area);
  return sc_framing_plan (&result->params, subject, framing, error);
}

gboolean
sc_layout_init (ScLayout *layout, ScDevice *device, const ScResult *result, GError **error)
{
  const ScScene *scene = &result->scene;
  ScPreset preset = sc_preset_of (result->document);
  float curve[SC_CURVE_NODES];

  if (result->background_problem != NULL)
    {
      g_propagate_error (error, g_error_copy (result->background_problem));
      return FALSE;
    }
  if (!sc_layout_frame (device, result, &layout->framing, error))
    return FALSE;

  layout->picture = sc_scene_final_picture (scene);
  layout->alpha = sc_result_get_alpha (result);
  layout->area = layout->framing.subject;
  layout->is_on_color = sc_preset_get_background (&preset) == SC_BACKGROUND_COLOR;
  layout->color = sc_color_from_rgb (layout->is_on_color ? preset.background.rgb : 0xffffff);
  if (sc_framing_is_crop (&layout->framing)
      && (layout->alpha == NULL || sc_preset_is_flat (&preset)))
    return TRUE;

  layout->composed = sc_backing_compose (device, &scene->backing, layout->picture, layout->alpha,
                                         sc_profile_measure_curve (result->document->image, curve),
                                         &layout->framing);
  layout->picture = (ScPicture){ layout->composed.colors };
  layout->alpha = layout->composed.alpha;
  layout->area = sc_buffer_bounds (layout->composed.colors);
  return sc_device_finish (device, error);
}

void
sc_layout_clear (ScLayout *layout)
{
  sc_resampled_clear (&layout->composed);
}
