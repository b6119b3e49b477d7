/* What seeds say about the other pixels: by their colors, and by their distance. */
#pragma once

#include "gpu/cut/features.h"

/* For each color bin, the log of how much likelier it is in the object. `mask` labels the unseeded
 * pixels, and may be NULL. Without background the frame stands in for it. */
ScBuffer *sc_evidence_of_colors (const ScFeatures *features, const ScBuffer *seeds,
                                 const ScBuffer *mask, gboolean has_background);

/* A coarse plane from 1 at the object's seeds to -1 at the background's. */
ScBuffer *sc_evidence_of_nearness (const ScFeatures *features, const ScBuffer *seeds);

/* The seeds that contradict a mask of their size. */
ScBuffer *sc_evidence_find_dissent (const ScBuffer *seeds, const ScBuffer *mask);
/* Two coarse planes, one a label, from 0 at its seeds to 1 far from them. */
ScBuffer *sc_evidence_of_remoteness (const ScFeatures *features, const ScBuffer *seeds);
