/* Runs Find Similar for a document, on CPU threads of its own. It reads the file's own samples, so
 * its finds do not depend on the device, the stretch or the denoiser. */
#pragma once

#include "app/count/finds.h"

/* It keeps what no slider changes. Any thread may call it, and calls take turns. */
typedef struct ScCounter ScCounter;

ScCounter *sc_counter_new (void);
void sc_counter_free (ScCounter *counter);

ScFinds *sc_counter_find (ScCounter *counter, ScDocument *document, GError **error);
/* The mask of a missed object at that pixel, for a document whose examples have taught something.
 */
ScRegion *sc_counter_find_at (ScCounter *counter, const ScDocument *document, int x, int y,
                              GError **error);

/* Blocks. Replaces the document by a copy with current finds, if it does not have them. */
gboolean sc_count_settle (ScDocument **document, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScCounter, sc_counter_free)
