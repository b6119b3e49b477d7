/* Noise is what is left at high frequencies in an image's flattest blocks. Demosaicing and JPEG
 * take that away from a camera's noise, so the image is also measured at half size. */
#include "gpu/noise/noise.h"

#include "gpu/noise/noise-ops.h"
#include "gpu/noise/transform.h"

#define LATTICE_SIDE 64
#define FLATTEST_SHARE 0.1
#define CLIPPED_SHARE 0.02
#define FEWEST_BLOCKS 16
#define FLAT_ENERGY 1e-6f
#define WHITE_TOLERANCE 1.1
#define COARSE_GAIN 10

static int
compare_detail (gconstpointer one, gconstpointer other)
{
  float first = ((const ScBlockEnergy *) one)->detail,
        second = ((const ScBlockEnergy *) other)->detail;

  return (first > second) - (first < second);
}

/* Clipping hides noise, and so does a border that was added later. But an image that is mostly
 * without noise is a drawing, and then its flat blocks tell the truth. */
static GArray *
usable_blocks (const ScBlockEnergy *blocks, int count, int samples)
{
  GArray *usable = g_array_new (FALSE, FALSE, sizeof (ScBlockEnergy));
  int flat = 0, visible = 0;

  for (int i = 0; i < count; i++)
    {
      visible += blocks[i].detail >= 0;
      flat += blocks[i].detail >= 0 && blocks[i].detail < FLAT_ENERGY;
    }
  for (int allowed = (int) (CLIPPED_SHARE * samples);
       (int) usable->len < MAX (FEWEST_BLOCKS, visible / 8) && allowed < 2 * samples; allowed *= 2)
    {
      g_array_set_size (usable, 0);
      for (int i = 0; i < count; i++)
        if (2 * flat > visible ? blocks[i].detail >= 0
                               : blocks[i].detail >= FLAT_ENERGY && blocks[i].clipped <= allowed)
          g_array_append_val (usable, blocks[i]);
    }
  return usable;
}

/* Returns the sigma that white noise at full size would need to leave as much. */
static double
measure (const ScBuffer *image, const ScBuffer *alpha, int factor)
{
  ScDevice *device = image->device;
  int reach = SC_DCT_SIDE * factor;
  if (MIN (image->width, image->height) < reach)
    return 0;

  int columns = MIN (LATTICE_SIDE, image->width / reach * 2 - 1),
      rows = MIN (LATTICE_SIDE, image->height / reach * 2 - 1);
  g_autoptr (ScBuffer) energies =
      sc_buffer_new (device, columns, rows, 1, SC_ELEMENT (ScBlockEnergy));
  device->backend->noise->block_energy (
      device, &(ScBlockEnergyJob){ columns, rows, image->width, image->height, factor,
                                   sc_planes_of (image), sc_buffer_data (alpha), energies->data });

  g_autofree ScBlockEnergy *blocks = sc_buffer_download (energies);
  g_autoptr (GArray) usable =
      usable_blocks (blocks, blocks != NULL ? columns * rows : 0, 3 * reach * reach);
  guint count = (guint) ceil (FLATTEST_SHARE * usable->len);
  double sum = 0;

  g_array_sort (usable, compare_detail);
  for (guint i = 0; i < count; i++)
    sum += g_array_index (usable, ScBlockEnergy, i).noise;
  return factor * sqrt (sum / MAX (count, 1));
}

ScNoise
sc_noise_estimate (const ScBuffer *image, const ScBuffer *alpha)
{
  g_return_val_if_fail (sc_buffer_holds (image, SC_ELEMENT (float)), (ScNoise){ 0 });
  g_return_val_if_fail (alpha == NULL || sc_buffer_holds (alpha, SC_ELEMENT (float)),
                        (ScNoise){ 0 });

  double fine = measure (image, alpha, 1), halved = measure (image, alpha, 2);
  double excess = MAX (halved - WHITE_TOLERANCE * fine, 0),
         coarseness = excess > 0 ? excess / halved : 0;

  /* Texture shows at half size too, so the root keeps a large excess from counting in full. */
  return (ScNoise){ (float) (fine + COARSE_GAIN * sqrt (excess) * coarseness * coarseness),
                    (float) fine, (float) coarseness };
}

gboolean
sc_noise_equal (const ScNoise *one, const ScNoise *other)
{
  /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a measurement repeats to the bit */
  return memcmp (one, other, sizeof *one) == 0;
}
