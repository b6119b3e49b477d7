/* The operations behind resample.h and backing.h. Each works on one plane, but for the last. */
#pragma once

#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

/* A tone curve holds the light of each whole working level, and rises strictly. */
#define SC_CURVE_NODES 256

typedef struct
{
  int width, height; /* of the part that is converted */
  int left, top, from_width;
  const float *from;
  const uint8_t *indices; /* into `from`; may be NULL, like the next two */
  const float *alpha;     /* is multiplied in */
  const float *curve;
  float *to;
} ScToLightJob;

typedef struct
{
  int width, height;
  const float *light;
  const float *alpha; /* is divided out; may be NULL, like the curve */
  const float *curve;
  float *to; /* may be `light` */
} ScFromLightJob;

/* Sample i along the axis is a weighted sum of `n_taps` samples from first[i] on. */
typedef struct
{
  int width, height; /* of the result */
  int from_width, n_taps;
  const int *first;
  const float *weights;
  const float *from;
  float *to;
} ScFilterJob;

/* Opaque where no pixel within `reach` has any of the cut-out, and else transparent. */
typedef struct
{
  int width, height, reach;
  const float *alpha;
  float *to;
} ScClearanceJob;

/* A layer that lies on `area` of a frame. Without channels it is absent. */
typedef struct
{
  ScRect area;
  ScPlanes colors;
  const float *alpha; /* may be NULL */
} ScSheet;

typedef struct
{
  int width, height;
  ScSheet ground; /* opaque, and clamped beyond its area */
  ScSheet shadow; /* one plane of opacity */
  float shadow_opacity;
  ScSheet cutout;
  ScPlanes to;
  float *alpha; /* may be NULL */
} ScComposeJob;

struct ScFinishOps
{
  void (*to_light) (ScDevice *device, const ScToLightJob *job);
  void (*from_light) (ScDevice *device, const ScFromLightJob *job);
  void (*filter_across) (ScDevice *device, const ScFilterJob *job);
  void (*filter_down) (ScDevice *device, const ScFilterJob *job);
  void (*clearance) (ScDevice *device, const ScClearanceJob *job);
  void (*compose) (ScDevice *device, const ScComposeJob *job);
};

extern const ScFinishOps sc_finish_ops_cpu;
extern const ScFinishOps sc_finish_ops_cuda;

G_END_DECLS
