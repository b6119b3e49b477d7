/* The one device and pipeline that all inputs of a run share. */

#pragma once

#include "app/chain/result.h"
#include "gpu/devices/devices.h"

typedef struct ScEngine ScEngine;

/* Opens the device in the background, while the first input is decoded. */
ScEngine *sc_engine_new (ScDeviceChoice choice);
void sc_engine_free (ScEngine *engine);

/* Any thread may call this; runs take turns. After a GPU error it goes on with the CPU, unless the
 * GPU was asked for. */
ScResult *sc_engine_run (ScEngine *engine, ScDocument *document, GError **error);

/* For an error that the GPU had later, in an export. Returns whether another run is worthwhile. */
gboolean sc_engine_abandon_gpu (ScEngine *engine, const ScResult *result, const GError *reason);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScEngine, sc_engine_free)
