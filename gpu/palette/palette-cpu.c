#include "gpu/core/cpu.h"
#include "gpu/palette/palette-math.h"

SC_CPU_PER_RUN (fill_cells, ScFillCellsJob, sc_fill_cells)
SC_CPU_PER_RUN (list_cells, ScListCellsJob, sc_list_cells)
SC_CPU_PER_RUN (tally, ScTallyJob, sc_tally)
SC_CPU_PER_RUN (find_medians, ScMediansJob, sc_find_medians)
SC_CPU_PER_LONE_PIXEL (features, ScPaletteFeaturesJob, sc_palette_features_at)
SC_CPU_PER_LONE_PIXEL (paint, ScPaintJob, sc_paint_at)
SC_CPU_PER_RUN (difference, ScDifferenceJob, sc_difference)

const ScPaletteOps sc_palette_ops_cpu = {
  .fill_cells = fill_cells,
  .list_cells = list_cells,
  .tally = tally,
  .find_medians = find_medians,
  .features = features,
  .paint = paint,
  .difference = difference,
};
