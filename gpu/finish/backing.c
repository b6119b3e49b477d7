#include "gpu/finish/backing.h"

/* A blur and a shadow have no detail that needs more. */
#define REDUCED_SIDE 1280
/* The old background keeps some of the object's color a little beyond the matte. */
#define CLEARANCE 2
/* A blur is computed at this many samples a deviation, and enlarged from there. */
#define SAMPLES_A_DEVIATION 2.0
/* In deviations of the shadow's blur. */
#define SHADOW_DROP 1.0
#define SHADOW_REACH 3.0

ScRect
sc_backing_reduce (ScRect image)
{
  double scale = MIN (1.0, (double) REDUCED_SIDE / MAX (image.width, image.height));

  return (ScRect){ 0, 0, (int) ceil (image.width * scale), (int) ceil (image.height * scale) };
}

static int
count_samples (double length, double deviation)
{
  return (int) ceil (length / MAX (deviation / SAMPLES_A_DEVIATION, 1));
}

static ScBuffer *
enlarge (const ScBuffer *planes, ScRect size)
{
  return sc_resample (planes->device,
                      &(ScResampleRequest){ { planes },
                                            .from = sc_box_of (sc_buffer_bounds (planes)),
                                            .width = size.width,
                                            .height = size.height })
      .colors;
}

ScBuffer *
sc_backing_blur (const ScBuffer *colors, const ScBuffer *alpha, const float *curve, double radius)
{
  ScDevice *device = colors->device;
  ScRect bounds = sc_buffer_bounds (colors);
  double deviation = radius * MAX (bounds.width, bounds.height);
  g_autoptr (ScBuffer) clear = sc_buffer_new_like (alpha);

  device->backend->finish->clearance (
      device,
      &(ScClearanceJob){ bounds.width, bounds.height, CLEARANCE, alpha->data, clear->data });

  /* Filling first, instead of dividing by a blurred weight, leaves no seam where that runs out. */
  g_autoptr (ScBuffer) filled = sc_pixels_fill_hidden (colors, clear);
  g_auto (ScResampled) blurred =
      sc_resample (device, &(ScResampleRequest){ { filled },
                                                 NULL,
                                                 curve,
                                                 sc_box_of (bounds),
                                                 count_samples (bounds.width, deviation),
                                                 count_samples (bounds.height, deviation),
                                                 deviation });
  return enlarge (blurred.colors, bounds);
}

static ScRect
bound_visible (const ScBuffer *alpha)
{
  g_autofree float *values = sc_buffer_download (alpha);
  ScRect bounds = { 0 };

  for (int y = 0; values != NULL && y < alpha->height; y++)
    for (int x = 0; x < alpha->width; x++)
      if (values[sc_index (x, y, alpha->width)] >= 1)
        bounds = sc_rect_enclose (bounds, (ScRect){ x, y, 1, 1 });
  return bounds;
}

void
sc_backing_cast_shadow (ScBacking *backing, const ScBuffer *alpha, ScRect image, double softness)
{
  ScDevice *device = alpha->device;
  ScRect visible = bound_visible (alpha);
  double across = (double) image.width / alpha->width, down = (double) image.height / alpha->height,
         deviation = MAX (softness * sqrt ((double) visible.width * visible.height), 0.5),
         reach = SHADOW_REACH * deviation, drop = SHADOW_DROP * deviation;
  ScRect area = { (int) floor ((visible.x - reach) * across),
                  (int) floor ((visible.y - reach + drop) * down),
                  (int) ceil ((visible.width + 2 * reach) * across) + 1,
                  (int) ceil ((visible.height + 2 * reach) * down) + 1 };
  ScBox from = { area.x / across, area.y / down - drop, area.width / across, area.height / down };

  sc_buffer_take (&backing->shadow, NULL);
  if (visible.width == 0)
    return;

  g_auto (ScResampled) blurred =
      sc_resample (device, &(ScResampleRequest){ { alpha },
                                                 NULL,
                                                 NULL,
                                                 from,
                                                 count_samples (from.width, deviation),
                                                 count_samples (from.height, deviation),
                                                 deviation,
                                                 TRUE });
  backing->shadow = enlarge (blurred.colors, sc_backing_reduce (area));
  backing->shadow_area = area;
}

ScBox
sc_backing_place_ground (const ScBacking *backing, ScRect image, ScBox frame)
{
  const ScBuffer *ground = backing->ground;
  double scale = MAX (frame.width / ground->width, frame.height / ground->height),
         width = scale * ground->width, height = scale * ground->height;

  return backing->fills_frame ? (ScBox){ frame.x + (frame.width - width) / 2,
                                         frame.y + (frame.height - height) / 2, width, height }
                              : sc_box_of (image);
}

ScBox
sc_framing_get_view (const ScFraming *framing)
{
  double across = (double) framing->subject.width / framing->placed.width,
         down = (double) framing->subject.height / framing->placed.height;

  return (ScBox){ framing->subject.x - framing->placed.x * across,
                  framing->subject.y - framing->placed.y * down, framing->width * across,
                  framing->height * down };
}

/* Resamples a picture that lies on `place` of the image, as far as the frame shows `shown` of
 * it. */
static ScSheet
lay (ScDevice *device, ScResampleRequest request, ScBox place, ScBox shown,
     const ScFraming *framing, ScResampled *kept)
{
  const ScBuffer *pixels = sc_picture_pixels (request.picture);
  ScBox view = sc_framing_get_view (framing);
  double across = view.width / framing->width, down = view.height / framing->height;
  int left = (int) lround (MAX ((shown.x - view.x) / across, 0)),
      top = (int) lround (MAX ((shown.y - view.y) / down, 0)),
      right = (int) lround (MIN ((shown.x + shown.width - view.x) / across, framing->width)),
      bottom = (int) lround (MIN ((shown.y + shown.height - view.y) / down, framing->height));
  ScRect area = { left, top, right - left, bottom - top };

  if (area.width <= 0 || area.height <= 0)
    return (ScSheet){ 0 };
  request.from = (ScBox){ (view.x + left * across - place.x) * pixels->width / place.width,
                          (view.y + top * down - place.y) * pixels->height / place.height,
                          area.width * across * pixels->width / place.width,
                          area.height * down * pixels->height / place.height };
  request.width = area.width;
  request.height = area.height;
  *kept = sc_resample (device, &request);
  return (ScSheet){ area, sc_planes_of (kept->colors), sc_buffer_data (kept->alpha) };
}

ScResampled
sc_backing_compose (ScDevice *device, const ScBacking *backing, ScPicture picture,
                    const ScBuffer *alpha, const float *curve, const ScFraming *framing)
{
  ScRect image = sc_buffer_bounds (sc_picture_pixels (picture)),
         frame = { 0, 0, framing->width, framing->height };
  ScBox shadow_box = sc_box_of (backing->shadow_area);
  g_auto (ScResampled) ground = { 0 }, shadow = { 0 }, cutout = { 0 };
  ScComposeJob job = { frame.width, frame.height, .shadow_opacity = backing->shadow_opacity };

  job.cutout = lay (device, (ScResampleRequest){ picture, alpha, curve }, sc_box_of (image),
                    sc_box_of (sc_rect_intersect (framing->subject, image)), framing, &cutout);
  if (backing->shadow != NULL)
    job.shadow = lay (device, (ScResampleRequest){ { backing->shadow } }, shadow_box, shadow_box,
                      framing, &shadow);
  if (backing->ground != NULL && backing->ground->width * backing->ground->height == 1)
    job.ground = (ScSheet){ { 0, 0, 1, 1 }, sc_planes_of (backing->ground) };
  else if (backing->ground != NULL)
    {
      ScBox place = sc_backing_place_ground (backing, image, sc_framing_get_view (framing));

      job.ground = lay (device, (ScResampleRequest){ { backing->ground }, NULL, curve }, place,
                        place, framing, &ground);
    }

  gboolean is_opaque =
      backing->ground != NULL || (alpha == NULL && sc_rect_equal (job.cutout.area, frame));
  ScResampled result = {
    sc_planes_new (device, frame.width, frame.height,
                   MAX (picture.colors->channels, job.ground.colors.channels)),
    is_opaque ? NULL : sc_planes_new (device, frame.width, frame.height, 1),
  };

  job.to = sc_planes_of (result.colors);
  job.alpha = sc_buffer_data (result.alpha);
  device->backend->finish->compose (device, &job);
  return result;
}
