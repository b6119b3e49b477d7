#include "gpu/core/cpu.h"
#include "gpu/pixels/pixels-math.h"

SC_CPU_PER_PIXEL (unpack, ScUnpackJob, sc_unpack_at)
SC_CPU_PER_PIXEL (pack, ScPackJob, sc_pack_at)
SC_CPU_PER_PIXEL (shrink, ScShrinkJob, sc_shrink_at)
SC_CPU_PER_PIXEL (coverage, ScCoverageJob, sc_coverage_at)
SC_CPU_PER_PIXEL (gather_visible, ScFillJob, sc_gather_visible_at)
SC_CPU_PER_PIXEL (spread_visible, ScFillJob, sc_spread_visible_at)

const ScPixelOps sc_pixel_ops_cpu = {
  .unpack = unpack,
  .pack = pack,
  .shrink = shrink,
  .coverage = coverage,
  .gather_visible = gather_visible,
  .spread_visible = spread_visible,
};
