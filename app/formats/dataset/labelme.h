/* labelme's files, one an image. */
#pragma once

#include "app/formats/dataset/sample.h"
#include "app/formats/dataset/set.h"
#include "app/io/json.h"

gboolean sc_labelme_is_likely (JsonObject *root);
void sc_labelme_read (JsonObject *root, const char *path, ScDataset *set);
/* The image file that is embedded, which is empty if there is none. */
GBytes *sc_labelme_read_image (JsonObject *root);

GBytes *sc_labelme_encode (const ScSample *sample);
