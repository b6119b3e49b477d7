/* What a network runs on: a device, its library for products, and the matrices made there. */
#pragma once

#include "gpu/net/net-ops.h"

G_BEGIN_DECLS

typedef struct
{
  ScDevice *device; /* the CPU, if the device that was asked for cannot multiply */
  const ScNetOps *ops;

  /*< private >*/
  ScDevice *asked_for;
  void *library;
  GPtrArray *buffers;
  ScBuffer *staging;
} ScNet;

gboolean sc_net_runs_on (const ScDevice *device, GError **why_not);

ScNet *sc_net_new (ScDevice *device);
void sc_net_free (ScNet *net);
/* Waits for the queued work. If the CPU stands in and fails, the device asked for fails too. */
gboolean sc_net_finish (ScNet *net);

/* These last as long as `net`, or until sc_net_release() gets a mark from before them. */
ScMatrix sc_net_matrix (ScNet *net, int rows, int columns);
ScMatrix sc_net_constant (ScNet *net, int rows, int columns, const float *values);
const int *sc_net_order (ScNet *net, int count, const int *rows);
guint sc_net_mark (const ScNet *net);
void sc_net_release (ScNet *net, guint mark);

/* Fills a packed matrix with zeros. */
void sc_net_clear (ScNet *net, ScMatrix matrix);
/* These two take packed values on the host. Reading waits, and `order` is as in ScCopyJob. */
void sc_net_write (ScNet *net, ScMatrix to, const void *values, ScTensorType type);
void sc_net_read (ScNet *net, ScMatrix from, const int *order, void *values, ScTensorType type);

/* The operations of net-ops.h. */
void sc_net_linear (ScNet *net, const ScLinearJob *job);
void sc_net_normalize (ScNet *net, const ScNormalizeJob *job);
void sc_net_attention (ScNet *net, const ScAttentionJob *job);
void sc_net_max_pool (ScNet *net, ScMatrix from, int from_width, ScMatrix to);
void sc_net_copy (ScNet *net, ScMatrix from, const int *order, ScMatrix to);

/* Views of parts of a matrix. */
ScMatrix sc_matrix_rows (ScMatrix matrix, int first, int count);
ScMatrix sc_matrix_columns (ScMatrix matrix, int first, int count);
/* The first values of a packed matrix, in another shape. */
ScMatrix sc_matrix_reshape (ScMatrix matrix, int rows, int columns);

/* All rows in one window. */
static inline ScWindows
sc_one_window (int rows)
{
  ScWindows windows = { rows, 1, rows, 1 };

  return windows;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScNet, sc_net_free)

G_END_DECLS
