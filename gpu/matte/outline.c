#include "gpu/matte/outline.h"

static ScTiles
find_tiles (const ScEdgeRun *run, const float *matte, int reach)
{
  int across = sc_div_up (run->width, SC_EDGE_TILE), down = sc_div_up (run->height, SC_EDGE_TILE);
  uint8_t *own = sc_edge_scratch (run, across, down, SC_ELEMENT (uint8_t));
  uint8_t *nearby = sc_edge_scratch (run, across, down, SC_ELEMENT (uint8_t));

  run->ops->survey_tiles (run->device, &(ScSurveyTilesJob){ across, down, run->width, run->height,
                                                            run->sides, matte, own });
  run->ops->spread_tiles (run->device, &(ScSpreadTilesJob){ across, down, reach, own, nearby });
  return (ScTiles){ nearby, across };
}

ScTiles
sc_outline_tiles (const ScEdgeRun *run, int reach)
{
  return find_tiles (run, NULL, reach);
}

const uint16_t *
sc_outline_measure (const ScEdgeRun *run, int reach)
{
  uint8_t *vertical = sc_edge_scratch (run, run->width, run->height, SC_ELEMENT (uint8_t));
  uint16_t *distance2 = sc_edge_scratch (run, run->width, run->height, SC_ELEMENT (uint16_t));
  ScTiles tiles = sc_outline_tiles (run, reach);

  run->ops->measure_columns (run->device, &(ScMeasureColumnsJob){ run->width, run->height, reach,
                                                                  run->sides, tiles, vertical });
  run->ops->measure_rows (run->device,
                          &(ScMeasureRowsJob){ run->width, run->height, reach, run->sides, tiles,
                                               vertical, distance2 });
  return distance2;
}

ScBuffer *
sc_outline_grow_mask (const ScEdgeRun *run, int grow)
{
  ScBuffer *mask = sc_buffer_new (run->device, run->width, run->height, 1, SC_ELEMENT (uint8_t));
  const uint16_t *distance2 = grow != 0 ? sc_outline_measure (run, ABS (grow)) : NULL;

  run->ops->grow_mask (run->device, &(ScGrowMaskJob){ run->width, run->height, grow, run->sides,
                                                      distance2, mask->data });
  return mask;
}

/* Matting a grown mask would only find the image's edge again, so the matte itself is grown: along
 * four lines, which make an octagon. */
void
sc_outline_grow_matte (const ScEdgeRun *run, int grow, ScBuffer **matte)
{
  static const int lines[4][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } };
  int diagonal = (int) ((1 - G_SQRT2 / 2) * (grow + (grow > 0 ? 1 : -1)));
  ScTiles tiles = find_tiles (run, (*matte)->data, ABS (grow) + 2);

  for (int i = 0; i < 4; i++)
    {
      ScBuffer *grown = sc_buffer_new_like (*matte);
      ScGrowMatteJob job = {
        .width = run->width,
        .height = run->height,
        .grow = i < 2 ? grow - 2 * diagonal : diagonal,
        .dx = lines[i][0],
        .dy = lines[i][1],
        .tiles = tiles,
        .alpha = run->sides.alpha,
        .from = (*matte)->data,
        .to = grown->data,
      };

      run->ops->grow_matte (run->device, &job);
      sc_buffer_take (matte, grown);
    }
}
