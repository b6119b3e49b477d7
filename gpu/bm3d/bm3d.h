/* Collaborative filtering of matched blocks (Dabov, Foi, Katkovnik and Egiazarian, 2007), at three
 * scales, for noise that depends on brightness and frequency. */
#pragma once

#include "gpu/core/buffer.h"
#include "gpu/core/watch.h"
#include "gpu/noise/profile.h"

/* Keeps an image's matches, which hold whatever the noise is taken to be. */
typedef struct ScBm3d ScBm3d;

ScBm3d *sc_bm3d_new (ScBuffer *image);
void sc_bm3d_free (ScBm3d *bm3d);

/* Returns NULL if cancelled or if the device fails. */
ScBuffer *sc_bm3d_run (ScBm3d *bm3d, const ScNoiseProfile *noise, const ScWatch *watch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScBm3d, sc_bm3d_free)
