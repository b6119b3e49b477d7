/* The operations behind view.h. Layers hold 1, 2 or 4 interleaved bytes a texel. */
#pragma once

#include "gpu/view/scene.h"

G_BEGIN_DECLS

/* Premultiplied sRGB. */
typedef struct __attribute__ ((aligned (4)))
{
  uint8_t v[4];
} ScTexel;

typedef struct
{
  int width, height;
  ScPlanes image;
  ScPlanes minus;            /* if it has channels, the layer shows the difference */
  const float *alpha;        /* may be NULL */
  const ScColor *to_display; /* may be NULL */
  ScTexel *texels;
  const uint8_t *indices; /* into `image`; may be NULL */
} ScColorLayerJob;

typedef struct
{
  int width, height;
  const uint8_t *seeds;
  uint8_t *texels; /* the object's and the background's coverage */
} ScStrokeLayerJob;

typedef struct
{
  int width, height;
  const float *matte;
  const float *alpha; /* is divided out again; may be NULL */
  uint8_t *texels;
} ScMatteLayerJob;

typedef struct
{
  int width, height;
  const uint8_t *indices;
  int wanted;
  uint8_t *texels;
} ScHighlightLayerJob;

typedef struct
{
  int width, height; /* of the result */
  int from_width, from_height, channels;
  const uint8_t *from;
  uint8_t *to;
} ScHalveJob;

/* Frame pixel i covers the texels from (i + offset) * step to (i + offset + 1) * step. */
typedef struct
{
  int offset;
  int64_t step; /* 32.32 fixed point; at most 2 */
  int size;     /* of the layer */
} ScAxisMap;

typedef struct
{
  int width, height; /* of the part of the frame that is filled */
  int pitch, channels;
  ScAxisMap across, down;
  const uint8_t *from;
  uint8_t *to;
} ScResampleJob;

/* What a pixel of the frame shows of the objects that are not selected. */
typedef struct __attribute__ ((aligned (4)))
{
  uint16_t id;
  uint16_t coverage;
} ScObjectSample;

/* Both jobs cover the part of the frame that shows the image. */
typedef struct
{
  int width, height;
  ScAxisMap across, down; /* with steps of any size */
  const uint16_t *ids;
  const uint32_t *colors;
  ScObjectSample *samples;
} ScSampleObjectsJob;

typedef struct
{
  int width, height;
  int pitch, reach;
  const ScObjectSample *samples;
  const uint32_t *colors;
  uint8_t *coverage;
  ScTexel *paint; /* straight, to lay over the picture */
} ScOutlineObjectsJob;

/* The layers have been resampled to the frame's size, and are valid inside `image`. All but the
 * picture may be NULL. */
typedef struct
{
  int width, height;
  ScRect image;
  ScViewSettings settings;
  const ScTexel *picture;
  const ScTexel *ground; /* under the overlay's veil */
  const ScTexel *source;
  const ScTexel *backing; /* instead of the backdrop */
  const uint8_t *shadow;
  int shadow_opacity;
  const uint8_t *mask, *coverage, *highlight, *strokes;
  const uint8_t *others; /* the coverage of the objects that `mask` leaves out */
  const ScTexel *others_paint;
  int selected_rgb;
  ScTexel *frame;
} ScShadeJob;

struct ScViewOps
{
  void (*color_layer) (ScDevice *device, const ScColorLayerJob *job);
  void (*stroke_layer) (ScDevice *device, const ScStrokeLayerJob *job);
  void (*matte_layer) (ScDevice *device, const ScMatteLayerJob *job);
  void (*highlight_layer) (ScDevice *device, const ScHighlightLayerJob *job);
  void (*halve) (ScDevice *device, const ScHalveJob *job);
  void (*resample) (ScDevice *device, const ScResampleJob *job);
  void (*sample_objects) (ScDevice *device, const ScSampleObjectsJob *job);
  void (*outline_objects) (ScDevice *device, const ScOutlineObjectsJob *job);
  void (*shade) (ScDevice *device, const ScShadeJob *job);
};

extern const ScViewOps sc_view_ops_cpu;
extern const ScViewOps sc_view_ops_cuda;

G_END_DECLS
