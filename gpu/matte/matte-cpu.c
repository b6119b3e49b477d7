#include "gpu/core/cpu.h"
#include "gpu/matte/fringe-math.h"
#include "gpu/matte/stems-math.h"

SC_CPU_PER_PIXEL (survey_tiles, ScSurveyTilesJob, sc_survey_tiles_at)
SC_CPU_PER_PIXEL (spread_tiles, ScSpreadTilesJob, sc_spread_tiles_at)
SC_CPU_PER_PIXEL (measure_columns, ScMeasureColumnsJob, sc_measure_columns_at)
SC_CPU_PER_PIXEL (measure_rows, ScMeasureRowsJob, sc_measure_rows_at)
SC_CPU_PER_PIXEL (grow_mask, ScGrowMaskJob, sc_grow_mask_at)
SC_CPU_PER_PIXEL (grow_matte, ScGrowMatteJob, sc_grow_matte_at)
SC_CPU_PER_PIXEL (probe_colors, ScProbeColorsJob, sc_probe_colors_at)
SC_CPU_PER_PIXEL (find_strays, ScFindStraysJob, sc_find_strays_at)
SC_CPU_PER_PIXEL (start_cells, ScBandJob, sc_start_cells_at)
SC_CPU_PER_PIXEL (measure_cells, ScMeasureCellsJob, sc_measure_cells_at)
SC_CPU_PER_PIXEL (weigh_softness, ScWeighSoftnessJob, sc_weigh_softness_at)
SC_CPU_PER_PIXEL (halve_cells, ScHalveCellsJob, sc_halve_cells_at)
SC_CPU_PER_PIXEL (open_cells, ScOpenCellsJob, sc_open_cells_at)
SC_CPU_PER_PIXEL (list_band, ScBandJob, sc_list_band_at)
SC_CPU_PER_PIXEL (start_pairs, ScStartPairsJob, sc_start_pairs_at)
SC_CPU_PER_PIXEL (find_pairs, ScFindPairsJob, sc_find_pairs_at)
SC_CPU_PER_RUN (weigh_priors, ScWeighPriorsJob, sc_weigh_priors)
SC_CPU_PER_RUN (write_equations, ScWriteEquationsJob, sc_write_equations)
SC_CPU_PER_RUN (relax, ScRelaxJob, sc_relax)
SC_CPU_PER_RUN (sharpen, ScSharpenJob, sc_sharpen)
SC_CPU_PER_PIXEL (reduce_marks, ScReduceMarksJob, sc_reduce_marks_at)
SC_CPU_PER_PIXEL (fit_lines, ScFitLinesJob, sc_fit_lines_at)
SC_CPU_PER_PIXEL (inherit_cells, ScInheritCellsJob, sc_inherit_cells_at)
SC_CPU_PER_RUN (inherit_priors, ScInheritPriorsJob, sc_inherit_priors)
SC_CPU_PER_RUN (unmix, ScUnmixJob, sc_unmix)
SC_CPU_PER_RUN (clean_fringe, ScCleanFringeJob, sc_clean_fringe)

const ScMatteOps sc_matte_ops_cpu = {
  .survey_tiles = survey_tiles,
  .spread_tiles = spread_tiles,
  .measure_columns = measure_columns,
  .measure_rows = measure_rows,
  .grow_mask = grow_mask,
  .grow_matte = grow_matte,
  .probe_colors = probe_colors,
  .find_strays = find_strays,
  .start_cells = start_cells,
  .measure_cells = measure_cells,
  .weigh_softness = weigh_softness,
  .halve_cells = halve_cells,
  .open_cells = open_cells,
  .list_band = list_band,
  .start_pairs = start_pairs,
  .find_pairs = find_pairs,
  .weigh_priors = weigh_priors,
  .write_equations = write_equations,
  .relax = relax,
  .sharpen = sharpen,
  .reduce_marks = reduce_marks,
  .fit_lines = fit_lines,
  .inherit_cells = inherit_cells,
  .inherit_priors = inherit_priors,
  .unmix = unmix,
  .clean_fringe = clean_fringe,
};
