#include "gpu/core/cuda.cuh"
#include "gpu/matte/band-math.h"
#include "gpu/matte/fringe-math.h"

const ScMatteOps sc_matte_ops_cuda = {
  .survey_tiles = sc_cuda_per_pixel<ScSurveyTilesJob, sc_survey_tiles_at>,
  .spread_tiles = sc_cuda_per_pixel<ScSpreadTilesJob, sc_spread_tiles_at>,
  .measure_columns = sc_cuda_per_pixel<ScMeasureColumnsJob, sc_measure_columns_at>,
  .measure_rows = sc_cuda_per_pixel<ScMeasureRowsJob, sc_measure_rows_at>,
  .grow_mask = sc_cuda_per_pixel<ScGrowMaskJob, sc_grow_mask_at>,
  .grow_matte = sc_cuda_per_pixel<ScGrowMatteJob, sc_grow_matte_at>,
  .model_cells = sc_cuda_per_pixel<ScModelCellsJob, sc_model_cells_at>,
  .blur_models = sc_cuda_per_pixel<ScBlurModelsJob, sc_blur_models_at>,
  .list_band = sc_cuda_per_run<ScListBandJob, sc_list_band, 4>,
  .prepare_band = sc_cuda_per_run<ScPrepareBandJob, sc_prepare_band, 1>,
  .fit_windows = sc_cuda_per_run<ScFitWindowsJob, sc_fit_windows, 1>,
  .relax = sc_cuda_per_run<ScRelaxJob, sc_relax, 1>,
  .sharpen = sc_cuda_per_run<ScSharpenJob, sc_sharpen, 1>,
  .clean_fringe = sc_cuda_per_run<ScCleanFringeJob, sc_clean_fringe, 1>,
};
