#include "gpu/noise/survey.h"

#include "gpu/noise/noise-ops.h"
#include "gpu/noise/transform.h"

#define LATTICE_SIDE 64

static ScBands *
measure_blocks (const ScBuffer *image, const ScBuffer *alpha, ScMosaicJob job)
{
  ScDevice *device = image->device;
  g_autoptr (ScBuffer) mosaic = sc_planes_new (device, job.width, job.height, image->channels + 1);
  g_autoptr (ScBuffer) blocks =
      sc_buffer_new (device, job.width / SC_DCT_SIDE, mosaic->channels * job.height / SC_DCT_SIDE,
                     1, SC_ELEMENT (ScBands));

  job.image = sc_planes_of (image);
  job.alpha = sc_buffer_data (alpha);
  job.mosaic = mosaic->data;
  device->backend->noise->mosaic (device, &job);
  device->backend->noise->bands (
      device, &(ScBandsJob){ blocks->width, blocks->height, mosaic->data, blocks->data });
  return sc_buffer_download (blocks);
}

/* `planes` apart lie the block's flaws and its channels. */
static void
add_block (ScSquare *square, const ScBands *block, ptrdiff_t planes, const ScSurvey *survey)
{
  float share = 1.0f / (float) survey->blocks;

  square->clipped += share * block->band[0];
  square->brightness += share * block[planes].band[0] / sqrtf ((float) survey->channels);
  for (int c = 0; c < survey->channels; c++)
    for (int band = 1; band < SC_NOISE_BANDS; band++)
      square->energy[c][band] += share * (block[(c + 1) * planes].band[band] + SC_SURVEY_FLOOR);
}

ScSurvey
sc_survey_take (const ScBuffer *image, const ScBuffer *alpha, int scale)
{
  /* Larger squares tell texture from noise better, but a reduced image has few that are calm. */
  int span = scale == 0 ? 2 : 1, side = span * SC_DCT_SIDE, factor = 1 << scale;
  ScSurvey survey = { image->channels, span * span };

  if (MIN (image->width, image->height) < side * factor)
    return survey;

  int columns = MIN (LATTICE_SIDE, (image->width / factor - side) / (side / 4) + 1);
  int rows = MIN (LATTICE_SIDE, (image->height / factor - side) / (side / 4) + 1);
  g_autofree ScBands *blocks = measure_blocks (
      image, alpha,
      (ScMosaicJob){ columns * side, rows * side, side, image->width, image->height, factor });

  survey.squares = g_new (ScSquare, (gsize) columns * rows);
  for (int i = 0; blocks != NULL && i < columns * rows; i++)
    {
      ScSquare square = { 0 };

      for (int block = 0; block < survey.blocks; block++)
        add_block (&square,
                   &blocks[sc_index (i % columns * span + block % span,
                                     i / columns * span + block / span, columns * span)],
                   sc_index (0, rows * span, columns * span), &survey);
      if (square.clipped < 2)
        survey.squares[survey.count++] = square;
    }
  return survey;
}

void
sc_survey_clear (ScSurvey *survey)
{
  g_clear_pointer (&survey->squares, g_free);
  survey->count = 0;
}
