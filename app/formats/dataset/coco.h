/* COCO's instance annotations, for any number of images. */
#pragma once

#include "app/formats/dataset/sample.h"
#include "app/formats/dataset/set.h"
#include "app/io/json.h"

gboolean sc_coco_is_likely (JsonObject *root);
void sc_coco_read (JsonObject *root, const char *path, ScDataset *set);

typedef struct ScCocoWriter ScCocoWriter;

/* Without `rle`, only crowds and objects with holes are in run lengths. */
ScCocoWriter *sc_coco_writer_new (gboolean rle);
void sc_coco_writer_add (ScCocoWriter *writer, const ScSample *sample);
GBytes *sc_coco_writer_encode (const ScCocoWriter *writer, const GPtrArray *classes);
void sc_coco_writer_free (ScCocoWriter *writer);
