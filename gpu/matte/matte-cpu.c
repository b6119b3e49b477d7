#include "gpu/core/cpu.h"
#include "gpu/matte/band-math.h"
#include "gpu/matte/fringe-math.h"

SC_CPU_PER_PIXEL (survey_tiles, ScSurveyTilesJob, sc_survey_tiles_at)
SC_CPU_PER_PIXEL (spread_tiles, ScSpreadTilesJob, sc_spread_tiles_at)
SC_CPU_PER_PIXEL (measure_columns, ScMeasureColumnsJob, sc_measure_columns_at)
SC_CPU_PER_PIXEL (measure_rows, ScMeasureRowsJob, sc_measure_rows_at)
SC_CPU_PER_PIXEL (grow_mask, ScGrowMaskJob, sc_grow_mask_at)
SC_CPU_PER_PIXEL (grow_matte, ScGrowMatteJob, sc_grow_matte_at)
SC_CPU_PER_PIXEL (model_cells, ScModelCellsJob, sc_model_cells_at)
SC_CPU_PER_PIXEL (blur_models, ScBlurModelsJob, sc_blur_models_at)
SC_CPU_PER_RUN (list_band, ScListBandJob, sc_list_band)
SC_CPU_PER_RUN (prepare_band, ScPrepareBandJob, sc_prepare_band)
SC_CPU_PER_RUN (fit_windows, ScFitWindowsJob, sc_fit_windows)
SC_CPU_PER_RUN (relax, ScRelaxJob, sc_relax)
SC_CPU_PER_RUN (sharpen, ScSharpenJob, sc_sharpen)
SC_CPU_PER_RUN (clean_fringe, ScCleanFringeJob, sc_clean_fringe)

const ScMatteOps sc_matte_ops_cpu = {
  .survey_tiles = survey_tiles,
  .spread_tiles = spread_tiles,
  .measure_columns = measure_columns,
  .measure_rows = measure_rows,
  .grow_mask = grow_mask,
  .grow_matte = grow_matte,
  .model_cells = model_cells,
  .blur_models = blur_models,
  .list_band = list_band,
  .prepare_band = prepare_band,
  .fit_windows = fit_windows,
  .relax = relax,
  .sharpen = sharpen,
  .clean_fringe = clean_fringe,
};
