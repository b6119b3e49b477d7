/* PASCAL VOC's text files: the list of classes, and an image's boxes in XML. */
#pragma once

#include "app/formats/dataset/sample.h"
#include "app/formats/dataset/set.h"

/* The color that VOC's palette has for a number, as 0xRRGGBB. */
int sc_voc_color (int number);

/* Both set the set's classes and colors. The message does not name the file. */
gboolean sc_voc_read_labelmap (GBytes *contents, ScDataset *set, GError **error);
void sc_voc_use_pascal_classes (ScDataset *set);
/* Returns the new entry, or NULL for XML of another kind. */
ScEntry *sc_voc_read_boxes (GBytes *contents, const char *path, ScDataset *set);

GBytes *sc_voc_encode_labelmap (const GPtrArray *classes);
GBytes *sc_voc_encode_boxes (const ScSample *sample);
