#include "gpu/core/pacer.h"
#include "gpu/palette/histogram.h"
#include "gpu/palette/palette-math.h"

/* Features and labels are kept for this many pixels at a time. */
#define CPU_BAND_PIXELS (1 << 18)
#define GPU_BAND_PIXELS (1 << 21)

/* What the device needs of a palette. */
typedef struct
{
  float centres[SC_MAX_COLORS][3];
  uint8_t partners[SC_MAX_COLORS][SC_DITHER_PARTNERS];
  uint8_t inks[SC_MAX_COLORS];
} Tables;

/* A small palette fills the rest with the entry itself. */
static void
find_partners (Tables *tables, int count, int entry)
{
  uint8_t *partners = tables->partners[entry];
  float distances[SC_DITHER_PARTNERS];
  int found = 0;

  memset (partners, entry, SC_DITHER_PARTNERS);
  for (int other = 0; other < count; other++)
    {
      float distance =
          sc_feature_distance (SC_METRIC_L2, tables->centres[entry], tables->centres[other]);
      if (other == entry || (found == SC_DITHER_PARTNERS && distance >= distances[found - 1]))
        continue;

      int place = found < SC_DITHER_PARTNERS ? found++ : found - 1;
      for (; place > 0 && distances[place - 1] > distance; place--)
        {
          distances[place] = distances[place - 1];
          partners[place] = partners[place - 1];
        }
      distances[place] = distance;
      partners[place] = (uint8_t) other;
    }
}

static ScBuffer *
upload_tables (const ScFitted *fitted, const ScPaletteRequest *request)
{
  Tables tables = { 0 };

  memcpy (tables.inks, fitted->inks, sizeof tables.inks);
  for (int i = 0; i < fitted->count; i++)
    {
      ScColor feature = sc_palette_feature (request->host_to_lab, fitted->colors[i]);
      memcpy (tables.centres[i], feature.v, sizeof tables.centres[i]);
    }
  for (int i = 0; request->dither && i < fitted->count; i++)
    find_partners (&tables, fitted->count, i);
  return sc_buffer_new_from_host (request->image->device, 1, 1, 1, SC_ELEMENT (Tables), &tables);
}

static int
channels_for (const ScPalette *palette, const ScBuffer *image)
{
  for (const ScColor *color = palette->colors; color < palette->colors + palette->count; color++)
    if (color->v[0] != color->v[1] || color->v[1] != color->v[2])
      return 3;
  return image->channels;
}

static ScBuffer *
upload_entries (const ScPalette *palette, const ScBuffer *image)
{
  float planes[3][SC_MAX_COLORS] = { 0 };

  for (int i = 0; i < palette->count; i++)
    for (int c = 0; c < 3; c++)
      planes[c][i] = palette->colors[i].v[c];
  return sc_buffer_new_from_host (image->device, SC_MAX_COLORS, 1, channels_for (palette, image),
                                  SC_ELEMENT (float), planes);
}

static ScPlanes
planes_from_row (const ScBuffer *buffer, int y)
{
  ScPlanes planes = sc_planes_of (buffer);

  for (int c = 0; c < 3; c++)
    planes.plane[c] += sc_index (0, y, buffer->width);
  return planes;
}

static gboolean
paint_bands (const ScFitted *fitted, const ScPaletteRequest *request, const ScWatch *watch,
             const ScBuffer *indices)
{
  const ScBuffer *image = request->image;
  ScDevice *device = image->device;
  int band = CLAMP ((sc_device_is_cpu (device) ? CPU_BAND_PIXELS : GPU_BAND_PIXELS) / image->width,
                    1, image->height);
  g_autoptr (ScBuffer) table_buffer = upload_tables (fitted, request);
  g_autoptr (ScBuffer) features = sc_planes_new (device, image->width, band, 3);
  g_autoptr (ScBuffer) labels = sc_buffer_new (device, image->width, band, 1, SC_ELEMENT (int32_t));
  const Tables *tables = table_buffer->data;
  ScPacer pacer = { device, watch, band };

  for (int top = 0; top < image->height && !sc_device_failed (device);)
    {
      for (int end = top + sc_pacer_begin (&pacer, image->height - top); top < end; top += band)
        {
          ScPlanes colors = planes_from_row (image, top);
          ScPaintJob job = {
            .width = image->width,
            .height = MIN (band, end - top),
            .top = top,
            .features = request->to_lab != NULL ? sc_planes_of (features) : colors,
            .labels = labels->data,
            .centres = tables->centres[0],
            .partners = request->dither ? tables->partners[0] : NULL,
            .inks = tables->inks,
            .indices = (uint8_t *) indices->data + sc_index (0, top, image->width),
          };
          if (request->to_lab != NULL)
            device->backend->palette->features (
                device, &(ScPaletteFeaturesJob){ job.width, job.height, colors,
                                                 request->to_lab->data, job.features });

          ScNearestJob nearest = {
            .width = job.width * job.height,
            .height = 1,
            .features = 3,
            .samples = job.features.plane[0],
            .sample_stride = 1,
            .feature_stride = job.features.plane[1] - job.features.plane[0],
            .n_centres = MAX (fitted->count, 1),
            .centres = job.centres,
            .metric = request->metric,
            .labels = labels->data,
          };
          device->backend->nearest->find (device, &nearest);
          device->backend->palette->paint (device, &job);
        }
      if (!sc_pacer_end (&pacer, (double) top / image->height))
        return FALSE;
    }
  return !sc_device_failed (device);
}

static void
measure (ScPalette *palette, const ScPaletteRequest *request, const ScPainting *painting)
{
  ScDevice *device = request->image->device;
  g_autoptr (ScBuffer) sum = sc_buffer_new_zeroed (device, 1, 1, 1, SC_ELEMENT (ScSum));
  ScSum squares = 0;
  double visible = 0;

  device->backend->palette->difference (
      device,
      &(ScDifferenceJob){ request->image->width * request->image->height,
                          sc_planes_of (request->image), sc_planes_of (painting->entries),
                          painting->indices->data, sc_buffer_data (request->alpha), sum->data });
  sc_histogram_of_indices (device, painting->indices, request->alpha, palette->pixels);
  sc_device_download (device, &squares, sum->data, sizeof squares);

  for (int i = 0; i < palette->count; i++)
    visible += palette->pixels[i];
  palette->squared_error = (double) squares / SC_TALLY_ONE / (3 * MAX (visible, 1));
}

ScBuffer *
sc_palette_assign (const ScPalette *palette, const ScPaletteRequest *request, const ScWatch *watch)
{
  g_return_val_if_fail (sc_palette_request_is_valid (request), NULL);

  const ScBuffer *image = request->image;
  g_autoptr (ScBuffer) indices =
      sc_buffer_new (image->device, image->width, image->height, 1, SC_ELEMENT (uint8_t));

  return paint_bands (&palette->fitted, request, watch, indices) ? g_steal_pointer (&indices)
                                                                 : NULL;
}

gboolean
sc_palette_paint_indices (ScPalette *palette, const ScPaletteRequest *request, ScBuffer *indices,
                          ScPainting *painting)
{
  sc_buffer_take (&painting->entries, upload_entries (palette, request->image));
  sc_buffer_take (&painting->indices, indices);
  measure (palette, request, painting);
  return !sc_device_failed (request->image->device);
}

gboolean
sc_palette_paint (ScPalette *palette, const ScPaletteRequest *request, const ScWatch *watch,
                  ScPainting *painting)
{
  ScBuffer *indices = sc_palette_assign (palette, request, watch);

  return indices != NULL && sc_palette_paint_indices (palette, request, indices, painting);
}

void
sc_painting_clear (ScPainting *painting)
{
  sc_buffer_take (&painting->entries, NULL);
  sc_buffer_take (&painting->indices, NULL);
}
