#include "gpu/core/cuda.cuh"
#include "gpu/palette/palette-math.h"

const ScPaletteOps sc_palette_ops_cuda = {
  .fill_cells = sc_cuda_per_run<ScFillCellsJob, sc_fill_cells, 16>,
  .list_cells = sc_cuda_per_run<ScListCellsJob, sc_list_cells, 1>,
  .tally = sc_cuda_per_run<ScTallyJob, sc_tally, 8>,
  .find_medians = sc_cuda_per_run<ScMediansJob, sc_find_medians, 1>,
  .features = sc_cuda_per_pixel<ScPaletteFeaturesJob, sc_palette_features_at>,
  .paint = sc_cuda_per_pixel<ScPaintJob, sc_paint_at>,
  .difference = sc_cuda_per_run<ScDifferenceJob, sc_difference, 8>,
};
