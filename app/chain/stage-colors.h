#pragma once

#include "app/chain/stage-source.h"
#include "app/chain/stage.h"
#include "gpu/palette/palette.h"

#define SC_COARSE_BINS 4

/* What the Colors panel plots. */
typedef struct
{
  uint32_t curves[3][256];
  uint32_t bins[SC_COARSE_BINS * SC_COARSE_BINS * SC_COARSE_BINS];
} ScColorCounts;

typedef struct
{
  const ScSourceStage *source;
  ScBuffer *denoised;
  ScBuffer *picture; /* what the palette is fitted to */
  ScBuffer *matte;   /* may be NULL */
  const ScParams *params;
  GBytes *locked;      /* of ScColor; may be NULL */
  GBytes *recolorings; /* of ScRecoloring; may be NULL */
} ScColorsInputs;

typedef struct
{
  ScPainting painting; /* all NULL if Colors is off */
  ScPainting patch;    /* of the denoise stage's last one */
  ScPalette palette;
  ScColor swatches[SC_MAX_COLORS];           /* its colours in sRGB */
  ScColorCounts whole_counts, object_counts; /* only a watched run counts */

  /*< private >*/
  ScQuantizer *quantizer;
  ScPalette next; /* becomes `palette` once its painting is ready */
  ScStageKey made_from, fitted_from;
  GBytes *locked, *recolorings;
  ScBuffer *assigned; /* each pixel's ink, or NULL if that is out of date */
  gboolean dithered;
  ScBuffer *cleaned; /* the same after despeckling */
  int cleaned_below;
  guint whole_counted, object_counted; /* buffer serials */
} ScColorsStage;

gboolean sc_colors_stage_run (ScColorsStage *stage, const ScColorsInputs *inputs,
                              const ScStageContext *context);
/* A quick stand-in: the last palette on a new picture. */
void sc_colors_stage_sketch (ScColorsStage *stage, const ScColorsInputs *inputs,
                             const ScStageContext *context);
/* The same for a patch alone. */
void sc_colors_stage_sketch_patch (ScColorsStage *stage, const ScColorsInputs *inputs,
                                   const ScPatch *patch);
void sc_colors_stage_clear (ScColorsStage *stage);
