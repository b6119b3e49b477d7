/* One adviser for the worker and the hover thread, so that a click finds the answer that hovering
 * got. It has a queue of its own. */
#pragma once

#include "gpu/sam/adviser.h"

typedef struct ScSharedAdviser ScSharedAdviser;

ScSharedAdviser *sc_shared_adviser_new (const ScDevice *beside, ScSamWeights *weights);
ScSharedAdviser *sc_shared_adviser_ref (ScSharedAdviser *shared);
void sc_shared_adviser_unref (ScSharedAdviser *shared);

/* Whether it works on that kind of device, and has not failed. */
gboolean sc_shared_adviser_suits (ScSharedAdviser *shared, const ScDevice *beside);

/* A thread has the adviser to itself between these two. The second fails if the device has. */
ScSamAdviser *sc_shared_adviser_borrow (ScSharedAdviser *shared);
gboolean sc_shared_adviser_return (ScSharedAdviser *shared, GError **error);
