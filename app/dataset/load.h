/* From a path to a data set. What is there decides the format. */
#pragma once

#include "app/formats/dataset/set.h"
#include "app/formats/image/decode.h"

/* `names` are for a YOLO set that has no list of classes, and `skipped` is a folder that is no part
 * of the set. Both may be NULL. Messages name the file. */
ScDataset *sc_dataset_load (const char *path, const char *const *names, const char *skipped,
                            GError **error);

/* Whether it is one of VOC's masks, and so no image of the set. */
gboolean sc_dataset_is_mask (const char *path);

/* The image that an entry's own file holds. It has no path, like a pasted one. */
ScImage *sc_dataset_load_image (const ScEntry *entry, const ScLoadOptions *options, GError **error);
