/* Writes a data set into a folder, an image at a time. Messages and notes name their file. */
#pragma once

#include <gio/gio.h>

#include "app/chain/runner.h"
#include "app/dataset/namer.h"
#include "app/formats/dataset/kind.h"

typedef struct ScDatasetWriter ScDatasetWriter;

typedef struct
{
  ScDatasetKind kind;
  gboolean rle;
  const char *folder;
  ScNamer *namer; /* which knows the inputs */
  ScRunner *runner;
  GCancellable *cancellable; /* may be NULL */
  GPtrArray *notes;
} ScDatasetOrder;

/* What the order points to outlives the writer. */
ScDatasetWriter *sc_dataset_writer_new (const ScDatasetOrder *order, GError **error);
void sc_dataset_writer_free (ScDatasetWriter *writer);

/* Classes are numbered as they come.
 * `name` is the image's file name, which in COCO may have folders in front. Fails with an
 * SC_MODEL_ERROR if the model is needed and not there. */
ScResult *sc_dataset_writer_add (ScDatasetWriter *writer, const ScDocument *document,
                                 const char *name, GError **error);
/* Writes the files that are about the whole set. */
gboolean sc_dataset_writer_finish (ScDatasetWriter *writer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScDatasetWriter, sc_dataset_writer_free)
