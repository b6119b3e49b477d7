/* Working pixels: one or three float planes on a 0-255 scale, in the file's own colour space.
 * Alpha is a separate plane on the same scale, and straight. */
#pragma once

#include "gpu/core/buffer.h"
#include "gpu/core/device.h"
#include "gpu/core/portable.h"

G_BEGIN_DECLS

typedef enum
{
  SC_SAMPLE_U8,
  SC_SAMPLE_U16,
  SC_SAMPLE_FLOAT,
} ScSampleType;

/* How a file's interleaved samples relate to working pixels. */
typedef struct
{
  ScSampleType type;
  int colors; /* 1 or 3 */
  int has_alpha;
  float black, white; /* the sample values at 0 and 255 */
} ScSampleFormat;

/* A job's view of a buffer of planes. In a grey image all three are the same. */
typedef struct
{
  float *plane[3];
  int channels;
} ScPlanes;

/* Planes of pixels or, with `indices`, of the colours that a byte a pixel chooses from. */
typedef struct
{
  const ScBuffer *colors;
  const ScBuffer *indices;
} ScPicture;

/* A colour transform, sampled on a lattice over the working cube with red slowest. */
#define SC_LATTICE_SIDE 33
#define SC_LATTICE_NODES (SC_LATTICE_SIDE * SC_LATTICE_SIDE * SC_LATTICE_SIDE)

typedef struct __attribute__ ((aligned (16)))
{
  float v[4]; /* the fourth is padding */
} ScColor;

typedef struct
{
  int width, height;
  ScSampleFormat format;
  const void *samples;
  ScPlanes to;
  float *alpha;
} ScUnpackJob;

typedef struct
{
  int width, height; /* of the part that is packed */
  int left, top, from_width;
  ScPlanes from;
  const uint8_t *indices; /* into `from`; may be NULL */
  const float *alpha;     /* NULL is opaque */
  ScColor backdrop;       /* shows through if the format has no alpha */
  ScSampleFormat format;
  void *samples;
} ScPackJob;

typedef struct
{
  int width, height; /* of the result */
  ScRect area;       /* of the source */
  int from_width;
  const float *from;
  float *to;
} ScShrinkJob;

typedef struct
{
  int width, height;
  const uint8_t *mask; /* one of these two */
  const float *matte;  /* from 0 to 1 */
  const float *alpha;  /* may be NULL */
  float *to;
} ScCoverageJob;

/* One level of sc_pixels_fill_hidden(). Weights are 0 where a pixel is hidden. */
typedef struct
{
  int width, height; /* of the level that is written */
  int fine_width, fine_height;
  ScPlanes fine, coarse;
  const float *fine_weight;
  float *coarse_weight;
} ScFillJob;

struct ScPixelOps
{
  void (*unpack) (ScDevice *device, const ScUnpackJob *job);
  void (*pack) (ScDevice *device, const ScPackJob *job);
  void (*shrink) (ScDevice *device, const ScShrinkJob *job);
  void (*coverage) (ScDevice *device, const ScCoverageJob *job);
  void (*gather_visible) (ScDevice *device, const ScFillJob *job);
  void (*spread_visible) (ScDevice *device, const ScFillJob *job);
};

extern const ScPixelOps sc_pixel_ops_cpu;
extern const ScPixelOps sc_pixel_ops_cuda;

gsize sc_sample_size (ScSampleType type);
gsize sc_sample_format_pixel_size (const ScSampleFormat *format);

ScBuffer *sc_planes_new (ScDevice *device, int width, int height, int channels);
ScPlanes sc_planes_of (const ScBuffer *buffer);
/* A copy of one plane, and lone planes as one image. */
ScBuffer *sc_planes_pick (const ScBuffer *planes, int channel);
ScBuffer *sc_planes_join (ScBuffer *const *lone, int count);

/* Uploads host samples. `alpha` is set to NULL if they have none. */
ScBuffer *sc_pixels_unpack (ScDevice *device, int width, int height, const ScSampleFormat *format,
                            const void *samples, ScBuffer **alpha);
/* Returns the interleaved samples of `area`, still on the device. */
ScBuffer *sc_pixels_pack (ScDevice *device, ScPicture picture, const ScBuffer *alpha, ScRect area,
                          ScColor backdrop, const ScSampleFormat *format);
/* Averages `area` down to `width` by `height`; at the area's own size, this crops. */
ScBuffer *sc_pixels_shrink (const ScBuffer *planes, ScRect area, int width, int height);
/* The alpha plane of a cut-out: `matte`, or else `mask`, times `alpha`. */
ScBuffer *sc_pixels_coverage (ScDevice *device, const ScBuffer *mask, const ScBuffer *matte,
                              const ScBuffer *alpha);

/* A copy in which fully transparent pixels have the colours of the nearest visible ones. */
ScBuffer *sc_pixels_fill_hidden (const ScBuffer *planes, ScBuffer *alpha);

SC_INLINE uint8_t
sc_to_byte (float value)
{
  return (uint8_t) (int) (sc_clampf (value, 0.0f, 255.0f) + 0.5f);
}

/* Between colours and 0xRRGGBB. */
int sc_color_to_rgb (ScColor color);
ScColor sc_color_from_rgb (int rgb);

/* The buffer that has the picture's size, and that is new whenever the picture is. */
static inline const ScBuffer *
sc_picture_pixels (ScPicture picture)
{
  return picture.indices != NULL ? picture.indices : picture.colors;
}

static inline ScRect
sc_buffer_bounds (const ScBuffer *buffer)
{
  ScRect bounds = { 0, 0, buffer->width, buffer->height };

  return bounds;
}

G_END_DECLS
