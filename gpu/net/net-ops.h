/* The operations that networks are made of. A matrix has a row for each token. The CPU computes
 * with floats, and CUDA with halves whose sums are floats. */
#pragma once

#include "gpu/net/tensor-table.h"
#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

/* For products and attention, rows start at multiples of this many values. */
#define SC_NET_ALIGNMENT 8

/* A view of device memory. An optional matrix is left out by leaving it zero. */
typedef struct
{
  void *data;
  int rows, columns;
  int stride;        /* in values, from row to row */
  ScTensorType type; /* F32 or F16; only a copy takes another than the back end's */
} ScMatrix;

typedef enum
{
  SC_ACTIVATION_NONE,
  SC_ACTIVATION_RELU,
  SC_ACTIVATION_GELU,
} ScActivation;

/* The parameters of a product, with a row of weights an output, or of a normalisation. */
typedef struct
{
  ScMatrix weight;
  ScMatrix bias; /* one row; optional in a product */
} ScNetLayer;

/* to = activation (from weight' + bias + addend) */
typedef struct
{
  ScMatrix from, to;
  ScNetLayer layer;
  ScMatrix addend; /* optional; may be `to` */
  ScActivation activation;
} ScLinearJob;

/* Layer normalisation of each row, and then the activation. */
typedef struct
{
  ScMatrix from, to; /* may be the same; the columns are even */
  ScNetLayer layer;
  float epsilon;
  ScActivation activation;
  ScMatrix shift, shifted; /* optional: shifted = to + shift */
} ScNormalizeJob;

/* A matrix's rows as a grid, which windows tile from the top left. The last may overhang. */
typedef struct
{
  int width, height;
  int window_width, window_height;
} ScWindows;

/* The queries of each window attend to the keys of the window with the same number. */
typedef struct
{
  ScMatrix queries, keys, values, to;
  ScWindows query_windows, key_windows;
  ScMatrix overhang_key, overhang_value; /* one row each, if key windows overhang */
  int heads;                             /* each has 16, 32 or 96 columns */
} ScAttentionJob;

/* The largest of each 2 x 2 rows of a grid with even sides. */
typedef struct
{
  ScMatrix from, to;
  int from_width;
} ScMaxPoolJob;

/* Converts between types too. */
typedef struct
{
  ScMatrix from, to;
  const int *order; /* for each row of `to`, its row of `from`; may be NULL */
} ScCopyJob;

/* Stretches a picture with a triangle filter, as sRGB over grey, and standardises its channels. */
typedef struct
{
  int width, height; /* of the result */
  int from_width, from_height;
  ScPlanes from;
  const float *alpha;        /* may be NULL */
  const ScColor *to_display; /* may be NULL */
  ScColor mean, deviation;
  ScPlanes to;
} ScSquashJob;

/* Lays each patch of three square planes out as a row, which makes a convolution a product. Patches
 * are centred on every `step`th pixel. Pixels outside and spare columns are zero. */
typedef struct
{
  const float *planes;
  int side, patch_side, step;
  ScMatrix to;
} ScUnfoldJob;

struct ScNetOps
{
  ScTensorType type;

  /* The three may be NULL. `library` is what `open` returns, and serves one thread at a time. */
  gboolean (*is_usable) (GError **why_not);
  void *(*open) (ScDevice *device);
  void (*close) (void *library);

  void (*linear) (ScDevice *device, void *library, const ScLinearJob *job);
  void (*normalize) (ScDevice *device, const ScNormalizeJob *job);
  void (*attention) (ScDevice *device, const ScAttentionJob *job);
  void (*max_pool) (ScDevice *device, const ScMaxPoolJob *job);
  void (*copy) (ScDevice *device, const ScCopyJob *job);
  void (*squash) (ScDevice *device, const ScSquashJob *job);
  void (*unfold) (ScDevice *device, const ScUnfoldJob *job);
};

extern const ScNetOps sc_net_ops_cpu;
extern const ScNetOps sc_net_ops_cuda;

G_END_DECLS
