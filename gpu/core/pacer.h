/* Cuts long work into slices of a few milliseconds, by timing them. Slices decide when the watch is
 * asked and when the desktop gets the GPU, and never what is computed. */
#pragma once

#include "gpu/core/device.h"
#include "gpu/core/watch.h"

typedef struct
{
  ScDevice *device;
  const ScWatch *watch;
  int granule; /* slices are multiples of this many units */

  /*< private >*/
  int units;
  gint64 started_at;
} ScPacer;

/* Starts a slice, and returns how many of the `left` units it should do. */
int sc_pacer_begin (ScPacer *pacer, int left);
/* Waits for the slice. Returns FALSE if the work is cancelled or the device has failed. */
gboolean sc_pacer_end (ScPacer *pacer, double fraction);
