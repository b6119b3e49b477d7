/* From a data set's entry to the objects of a document. */
#pragma once

#include <gio/gio.h>

#include "app/chain/runner.h"
#include "app/dataset/match.h"

/* Adds the set's classes, and the objects that it has for the file `image`. Objects that are
 * there already stay as they are; `runner` finds their pixels. Boxes still wait for the model.
 *
 * The document is not shared yet, and is to be thrown away after a failure. `cancellable` may be
 * NULL. Messages and `notes` name their file. */
gboolean sc_dataset_adopt (const ScMatch *match, const char *image, ScDocument *document,
                           ScRunner *runner, GCancellable *cancellable, GPtrArray *notes,
                           GError **error);
