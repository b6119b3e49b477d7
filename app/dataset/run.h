/* One run of the chain, for a job on many images. */
#pragma once

#include <gio/gio.h>

#include "app/chain/runner.h"
#include "app/export/spec.h"

/* Sets `labels` to the objects as files have them, even if Cut Out is off. Fails with an
 * SC_MODEL_ERROR if the model is needed and not there, where the window would let the colors stand
 * in. `cancellable` may be NULL. Messages do not name the file. */
ScResult *sc_dataset_cut (ScRunner *runner, const ScDocument *document, GCancellable *cancellable,
                          ScLabels **labels, GError **error);
