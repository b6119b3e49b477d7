/* PASCAL VOC's two masks of an image: one of objects, and one of classes. */
#pragma once

#include "app/formats/dataset/sample.h"
#include "app/formats/dataset/set.h"

/* Reads the masks that `entry` names into the empty entry `read`. Messages and `notes` name their
 * file. */
gboolean sc_voc_read_masks (const ScDataset *set, const ScEntry *entry, ScEntry *read,
                            GPtrArray *notes, GError **error);

GBytes *sc_voc_encode_mask (const ScSample *sample, gboolean by_class, GError **error);
