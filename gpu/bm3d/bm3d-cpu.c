#include "gpu/bm3d/groups-cpu.h"
#include "gpu/bm3d/planes-math.h"
#include "gpu/core/cpu.h"

SC_CPU_PER_PIXEL (pad, ScPadJob, sc_pad_at)
SC_CPU_PER_LONE_PIXEL (unpad, ScUnpadJob, sc_unpad_at)
SC_CPU_PER_LONE_PIXEL (subtract, ScSubtractJob, sc_subtract_at)
SC_CPU_PER_PIXEL (shortfall, ScShortfallJob, sc_shortfall_at)
SC_CPU_PER_PIXEL (add_enlarged, ScAddEnlargedJob, sc_add_enlarged_at)

const ScBm3dOps sc_bm3d_ops_cpu = {
  .pad = pad,
  .unpad = unpad,
  .match = sc_match_groups_cpu,
  .filter = sc_filter_groups_cpu,
  .subtract = subtract,
  .shortfall = shortfall,
  .add_enlarged = add_enlarged,
};
