#include "gpu/core/cuda.cuh"
#include "gpu/matte/fringe-math.h"
#include "gpu/matte/stems-math.h"

const ScMatteOps sc_matte_ops_cuda = {
  .survey_tiles = sc_cuda_per_pixel<ScSurveyTilesJob, sc_survey_tiles_at>,
  .spread_tiles = sc_cuda_per_pixel<ScSpreadTilesJob, sc_spread_tiles_at>,
  .measure_columns = sc_cuda_per_pixel<ScMeasureColumnsJob, sc_measure_columns_at>,
  .measure_rows = sc_cuda_per_pixel<ScMeasureRowsJob, sc_measure_rows_at>,
  .grow_mask = sc_cuda_per_pixel<ScGrowMaskJob, sc_grow_mask_at>,
  .grow_matte = sc_cuda_per_pixel<ScGrowMatteJob, sc_grow_matte_at>,
  .probe_colors = sc_cuda_per_pixel<ScProbeColorsJob, sc_probe_colors_at>,
  .find_strays = sc_cuda_per_pixel<ScFindStraysJob, sc_find_strays_at>,
  .start_cells = sc_cuda_per_pixel<ScBandJob, sc_start_cells_at>,
  .measure_cells = sc_cuda_per_pixel<ScMeasureCellsJob, sc_measure_cells_at>,
  .weigh_softness = sc_cuda_per_pixel<ScWeighSoftnessJob, sc_weigh_softness_at>,
  .halve_cells = sc_cuda_per_pixel<ScHalveCellsJob, sc_halve_cells_at>,
  .open_cells = sc_cuda_per_pixel<ScOpenCellsJob, sc_open_cells_at>,
  .list_band = sc_cuda_per_pixel<ScBandJob, sc_list_band_at>,
  .start_pairs = sc_cuda_per_pixel<ScStartPairsJob, sc_start_pairs_at>,
  .find_pairs = sc_cuda_per_pixel<ScFindPairsJob, sc_find_pairs_at>,
  .weigh_priors = sc_cuda_per_run<ScWeighPriorsJob, sc_weigh_priors, 1>,
  .write_equations = sc_cuda_per_run<ScWriteEquationsJob, sc_write_equations, 1>,
  .relax = sc_cuda_per_run<ScRelaxJob, sc_relax, 1>,
  .sharpen = sc_cuda_per_run<ScSharpenJob, sc_sharpen, 1>,
  .reduce_marks = sc_cuda_per_pixel<ScReduceMarksJob, sc_reduce_marks_at>,
  .fit_lines = sc_cuda_per_pixel<ScFitLinesJob, sc_fit_lines_at>,
  .inherit_cells = sc_cuda_per_pixel<ScInheritCellsJob, sc_inherit_cells_at>,
  .inherit_priors = sc_cuda_per_run<ScInheritPriorsJob, sc_inherit_priors, 1>,
  .unmix = sc_cuda_per_run<ScUnmixJob, sc_unmix, 1>,
  .clean_fringe = sc_cuda_per_run<ScCleanFringeJob, sc_clean_fringe, 1>,
};
