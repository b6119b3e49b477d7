#include "app/formats/image/tiff-samples.h"

#include <float.h>

#include "gpu/core/host-memory.h"
#include "gpu/pixels/pixels-math.h"

/* Tiles may overhang a small image, but not by this much. */
#define LARGEST_OVERHANG_BYTES (256 << 20)

/* A strip or a tile. */
typedef struct
{
  guint8 *data;
  gsize size, row_size;
  guint32 left, top, width, height;
  int first_sample, n_samples;
} Block;

ScTiffLayout
sc_tiff_get_layout (ScTiffFile *file)
{
  ScTiffLayout layout = {
    .photometric = sc_tiff_get_short (file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK),
    .bits = sc_tiff_get_short (file, TIFFTAG_BITSPERSAMPLE, 1),
    .number_format = sc_tiff_get_short (file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT),
    .n_samples = sc_tiff_get_short (file, TIFFTAG_SAMPLESPERPIXEL, 1),
    .alpha = -1,
  };
  const guint16 *extras = NULL;
  guint16 n_extras = 0;

  TIFFGetField (file->tiff, TIFFTAG_IMAGEWIDTH, &layout.width);
  TIFFGetField (file->tiff, TIFFTAG_IMAGELENGTH, &layout.height);
  TIFFGetField (file->tiff, TIFFTAG_EXTRASAMPLES, &n_extras, &extras);
  if (layout.photometric == PHOTOMETRIC_YCBCR
      && sc_tiff_get_short (file, TIFFTAG_COMPRESSION, 0) == COMPRESSION_JPEG
      && sc_tiff_get_short (file, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_CONTIG
      && TIFFSetField (file->tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
    layout.photometric = PHOTOMETRIC_RGB;
  layout.n_colors = MAX (layout.n_samples - n_extras, 1);
  for (int i = layout.n_samples - 1; i >= layout.n_colors; i--)
    if (extras[i - layout.n_samples + n_extras] != EXTRASAMPLE_UNSPECIFIED)
      {
        layout.alpha = i;
        layout.is_premultiplied = extras[i - layout.n_samples + n_extras] == EXTRASAMPLE_ASSOCALPHA;
      }

  /* OpenCV writes RGBA without saying what the fourth sample is. */
  if (file->guessed_extra && layout.photometric == PHOTOMETRIC_RGB && layout.n_samples == 4)
    layout.alpha = 3;
  return layout;
}

gboolean
sc_tiff_layout_get_type (const ScTiffLayout *layout, ScSampleType *type)
{
  int bits = layout->bits;
  gboolean is_unsigned =
      layout->number_format == SAMPLEFORMAT_UINT || layout->number_format == SAMPLEFORMAT_VOID;

  *type = !is_unsigned || bits > 16 ? SC_SAMPLE_FLOAT : bits > 8 ? SC_SAMPLE_U16 : SC_SAMPLE_U8;
  if (layout->number_format == SAMPLEFORMAT_IEEEFP)
    return bits == 16 || bits == 32 || bits == 64;
  return (is_unsigned || layout->number_format == SAMPLEFORMAT_INT)
         && ((bits >= 1 && bits <= 32) || bits == 64);
}

/* libtiff has put whole bytes into the host's order. Packed samples start at the high bit. */
static guint64
read_bits (const guint8 *row, gsize index, int bits)
{
  guint64 value = 0;

  if (bits % 8 == 0)
    {
      memcpy (&value, row + index * (bits / 8), bits / 8);
      return G_BYTE_ORDER == G_BIG_ENDIAN ? value >> (64 - bits) : value;
    }

  gsize end = (index + 1) * bits;

  for (gsize byte = index * bits / 8; byte < (end + 7) / 8; byte++)
    value = value << 8 | row[byte];
  return value >> (-end % 8) & ((1ull << bits) - 1);
}

static double
from_half (guint64 half)
{
  int exponent = (int) (half >> 10 & 31), fraction = (int) (half & 1023);
  double size = exponent == 31  ? (fraction != 0 ? NAN : INFINITY)
                : exponent == 0 ? ldexp (fraction, -24)
                                : ldexp (1024 + fraction, exponent - 25);

  return half >> 15 != 0 ? -size : size;
}

static double
from_floating (guint64 raw, int bits)
{
  union
  {
    guint32 raw;
    float value;
  } single = { (guint32) raw };
  union
  {
    guint64 raw;
    double value;
  } twice = { raw };

  return bits == 16               ? from_half (raw)
         : bits == 32             ? single.value
         : isfinite (twice.value) ? CLAMP (twice.value, -FLT_MAX, FLT_MAX)
                                  : twice.value;
}

/* Measurements keep their numbers. Alpha, and levels of less than a byte, fill the type. */
static double
read_value (const ScTiffLayout *layout, guint64 raw, int sample, ScSampleType type)
{
  if (layout->number_format == SAMPLEFORMAT_IEEEFP)
    return from_floating (raw, layout->bits);

  gboolean is_signed = layout->number_format == SAMPLEFORMAT_INT;
  int spare = 64 - layout->bits;
  double largest = (double) (G_MAXUINT64 >> spare >> is_signed),
         value = is_signed ? (double) ((gint64) (raw << spare) >> spare) : (double) raw;

  if (layout->photometric == PHOTOMETRIC_MINISWHITE && sample == 0 && !is_signed)
    value = largest - value;
  return sample == layout->alpha || type == SC_SAMPLE_U8
             ? value * sc_sample_full_scale (type) / MAX (largest, 1)
             : value;
}

static gboolean
is_ready_made (const ScTiffLayout *layout, const Block *block, const ScSampleFormat *format)
{
  return block->n_samples == format->colors + format->has_alpha
         && (layout->alpha < 0 || layout->alpha == format->colors)
         && layout->bits == 8 * (int) sc_sample_size (format->type)
         && (layout->number_format == SAMPLEFORMAT_IEEEFP
             || (format->type != SC_SAMPLE_FLOAT && layout->photometric != PHOTOMETRIC_MINISWHITE));
}

static void
copy_block (const ScTiffLayout *layout, const Block *block, ScImage *image, int first_channel,
            gboolean is_absent, gboolean *rounded)
{
  const ScSampleFormat *format = &image->format;
  int bands = format->colors + format->has_alpha;
  gsize columns = MIN (block->width, layout->width - block->left);
  float gap = image->metadata.has_no_data ? image->metadata.no_data : 0;

  for (guint32 y = 0; y < MIN (block->height, layout->height - block->top); y++)
    {
      const guint8 *from = block->data + y * block->row_size;
      guint8 *to = (guint8 *) sc_image_edit_samples (image)
                   + sc_index ((int) block->left, (int) (block->top + y), image->width)
                         * sc_sample_format_pixel_size (format);

      if (!is_absent && is_ready_made (layout, block, format))
        {
          memcpy (to, from, columns * sc_sample_format_pixel_size (format));
          continue;
        }
      for (int i = 0; i < block->n_samples; i++)
        {
          int sample = block->first_sample + i;
          int band = sample == layout->alpha
                         ? format->colors
                         : first_channel + sample - (layout->alpha >= 0 && sample > layout->alpha);

          for (gsize x = 0; x < columns; x++)
            {
              double value =
                  is_absent ? gap
                            : read_value (layout,
                                          read_bits (from, x * block->n_samples + i, layout->bits),
                                          sample, format->type);

              *rounded |= layout->bits > 24 && layout->number_format != SAMPLEFORMAT_IEEEFP
                          && band != format->colors && (float) value != value;
              sc_store_sample (to, format->type, (ptrdiff_t) x * bands + band, (float) value);
            }
        }
    }
}

static Block
measure_blocks (ScTiffFile *file, const ScTiffLayout *layout)
{
  TIFF *tiff = file->tiff;
  Block block = { .width = layout->width,
                  .n_samples =
                      sc_tiff_get_short (file, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE
                          ? 1
                          : layout->n_samples };

  if (TIFFIsTiled (tiff))
    {
      TIFFGetField (tiff, TIFFTAG_TILEWIDTH, &block.width);
      TIFFGetField (tiff, TIFFTAG_TILELENGTH, &block.height);
    }
  else
    {
      TIFFGetFieldDefaulted (tiff, TIFFTAG_ROWSPERSTRIP, &block.height);
      block.height = MIN (block.height, layout->height);
    }
  block.size = TIFFIsTiled (tiff) ? TIFFTileSize (tiff) : TIFFStripSize (tiff);
  block.row_size = ((gsize) block.width * block.n_samples * layout->bits + 7) / 8;
  return block;
}

/* Returns FALSE for a block that a sparse file leaves out. */
static gboolean
decode_block (ScTiffFile *file, const Block *block)
{
  TIFF *tiff = file->tiff;
  guint32 index = TIFFIsTiled (tiff)
                      ? TIFFComputeTile (tiff, block->left, block->top, 0, block->first_sample)
                      : TIFFComputeStrip (tiff, block->top, block->first_sample);

  if (TIFFGetStrileOffset (tiff, index) == 0 && TIFFGetStrileByteCount (tiff, index) == 0)
    return FALSE;
  memset (block->data, 0, block->size);
  if ((TIFFIsTiled (tiff) ? TIFFReadEncodedTile : TIFFReadEncodedStrip) (tiff, index, block->data,
                                                                         (tmsize_t) block->size)
          < 0
      && file->problem == NULL)
    file->problem = g_strdup_printf ("block %u", index);
  sc_tiff_verify_block (file, index, block->size);
  return TRUE;
}

gboolean
sc_tiff_read_samples (ScTiffFile *file, const ScTiffLayout *layout, ScImage *image,
                      int first_channel, gboolean *rounded)
{
  Block block = measure_blocks (file, layout);
  double needed = (double) layout->width * layout->height * block.n_samples * layout->bits / 8;

  if ((double) block.size > 2 * needed + LARGEST_OVERHANG_BYTES)
    {
      g_free (file->problem);
      file->problem = g_strdup_printf ("TileWidth %u, TileLength %u", block.width, block.height);
      return FALSE;
    }

  g_autofree guint8 *data = sc_host_allocate (block.size);

  if (data == NULL || block.width == 0 || block.height == 0
      || (image != NULL && block.size / block.height < block.row_size))
    return FALSE;
  block.data = data;
  for (; block.first_sample < layout->n_samples; block.first_sample += block.n_samples)
    for (guint64 top = 0; top < layout->height; top += block.height)
      for (guint64 left = 0; left < layout->width; left += block.width)
        {
          block.left = left;
          block.top = top;

          gboolean is_absent = !decode_block (file, &block);

          if (image != NULL)
            copy_block (layout, &block, image, first_channel, is_absent, rounded);
        }
  return TRUE;
}
