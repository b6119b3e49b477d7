/* YOLO's text files, with a box or a polygon a line, and the lists that name its classes. Errors do
 * not name the file. */
#pragma once

#include "app/formats/dataset/sample.h"
#include "app/formats/dataset/set.h"

/* These two set the set's classes. */
gboolean sc_yolo_read_yaml (GBytes *contents, ScDataset *set, GError **error);
gboolean sc_yolo_read_names (GBytes *contents, ScDataset *set, GError **error);

/* Whether the file is empty, or starts with a line of numbers. */
gboolean sc_yolo_is_likely (GBytes *contents);
/* Without `has_names`, classes are made up as their numbers come. */
void sc_yolo_read (GBytes *contents, const char *path, gboolean has_names, ScDataset *set);

GBytes *sc_yolo_encode (const ScSample *sample);
GBytes *sc_yolo_encode_yaml (const GPtrArray *classes);
