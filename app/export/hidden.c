#include "app/export/hidden.h"

#include "app/error.h"
#include "gpu/core/host-memory.h"
#include "gpu/pixels/pixels-math.h"

/* Of the greatest opacity. Fainter pixels may still be tinged by the background. */
#define SOLID_SHARE 0.9f
#define NOWHERE G_MAXUINT16

typedef struct
{
  guint16 x, y;
} Place;

G_STATIC_ASSERT (SC_MAX_SIDE <= NOWHERE);

static inline int
distance (Place place, int x, int y)
{
  return place.x == NOWHERE ? G_MAXINT : ABS (place.x - x) + ABS (place.y - y);
}

/* One sweep from each of two opposite corners finds the nearest by city-block distance. */
static void
sweep (Place *nearest, int width, int height, int step)
{
  int first_x = step > 0 ? 0 : width - 1, first_y = step > 0 ? 0 : height - 1;

  for (int y = first_y; y >= 0 && y < height; y += step)
    for (int x = first_x; x >= 0 && x < width; x += step)
      {
        Place *here = nearest + sc_index (x, y, width);

        if (x != first_x && distance (here[-step], x, y) < distance (*here, x, y))
          *here = here[-step];
        if (y != first_y
            && distance (here[-sc_index (0, step, width)], x, y) < distance (*here, x, y))
          *here = here[-sc_index (0, step, width)];
      }
}

gboolean
sc_image_replace_hidden (ScImage *unshared, GError **error)
{
  const ScSampleFormat *format = &unshared->format;
  int width = unshared->width;
  ptrdiff_t count = sc_index (0, unshared->height, width), bands = format->colors + 1;
  gsize pixel_size = sc_sample_format_pixel_size (format),
        colors_size = format->colors * sc_sample_size (format->type);
  guint8 *samples = sc_image_edit_samples (unshared), *alphas = samples + colors_size;
  g_autofree Place *nearest = sc_host_allocate (count * sizeof (Place));
  float greatest = 0;

  if (nearest == NULL)
    return sc_fail_memory (error);
  for (ptrdiff_t pixel = 0; pixel < count; pixel++)
    greatest = sc_maxf (greatest, sc_load_sample (alphas, format->type, pixel * bands));
  for (int y = 0; y < unshared->height; y++)
    for (int x = 0; x < width; x++)
      nearest[sc_index (x, y, width)] =
          sc_load_sample (alphas, format->type, sc_index (x, y, width) * bands)
                  > SOLID_SHARE * greatest
              ? (Place){ x, y }
              : (Place){ NOWHERE, NOWHERE };
  sweep (nearest, width, unshared->height, 1);
  sweep (nearest, width, unshared->height, -1);
  for (ptrdiff_t pixel = 0; pixel < count; pixel++)
    if (greatest == 0)
      memset (samples + pixel * pixel_size, 0, colors_size);
    else if (sc_load_sample (alphas, format->type, pixel * bands) == 0)
      memcpy (samples + pixel * pixel_size,
              samples + sc_index (nearest[pixel].x, nearest[pixel].y, width) * pixel_size,
              colors_size);
  return TRUE;
}
