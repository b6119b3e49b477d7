/* Lists the unknown band, and solves for alpha in it. */
#pragma once

#include "gpu/matte/run.h"

/* Starts zeroed. */
typedef struct
{
  ScBandRule rule;
  ScBand band;
  int count;        /* of the band's pixels */
  int across, down; /* in cells */
  uint8_t *flags;   /* of each cell */
  ScSum *counter;
  ScBuffer *mattes[2]; /* from 0 to 1, and alike outside the band; the first is the result */
  ScBuffer *priors;    /* the caller fills these for each new band */
} ScMatting;

/* Starts from the hard cut, with a band that is `core` pixels wide on each side. The rule knows
 * distances as far as `measured`. */
void sc_matting_start (const ScEdgeRun *run, ScMatting *matting, int core, int measured);

/* These two return FALSE if cancelled or if the device fails. Listing applies the rule. */
gboolean sc_matting_list_band (const ScEdgeRun *run, ScMatting *matting);
/* `relaxations` is even. */
gboolean sc_matting_solve (const ScEdgeRun *run, const ScMatting *matting, int relaxations);

/* Clears the faint haze that noise leaves on both sides. */
void sc_matting_sharpen (const ScEdgeRun *run, const ScMatting *matting);
/* An item for each pixel of the band. */
ScBuffer *sc_matting_new_list (const ScEdgeRun *run, const ScMatting *matting, int channels,
                               ScElement element);
void sc_matting_clear (ScMatting *matting);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScMatting, sc_matting_clear)
