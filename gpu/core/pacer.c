#include "gpu/core/pacer.h"

#define GPU_SLICE_US 3000
#define CPU_SLICE_US 25000
#define MAX_GROWTH 8.0
#define MAX_UNITS (1 << 24)

int
sc_pacer_begin (ScPacer *pacer, int left)
{
  pacer->units = MIN (MAX (pacer->units, pacer->granule), left);
  pacer->started_at = g_get_monotonic_time ();
  return pacer->units;
}

gboolean
sc_pacer_end (ScPacer *pacer, double fraction)
{
  if (!sc_device_finish (pacer->device, NULL))
    return FALSE;

  double budget = sc_device_is_cpu (pacer->device) ? CPU_SLICE_US : GPU_SLICE_US;
  double spent = (double) MAX (g_get_monotonic_time () - pacer->started_at, 1);
  int fitting = (int) MIN (pacer->units * MIN (budget / spent, MAX_GROWTH), MAX_UNITS);

  pacer->units = fitting - fitting % pacer->granule;
  return sc_watch_proceed (pacer->watch, fraction);
}
