/* Work on all images of a folder, with one of them in memory at a time. These functions block, and
 * any thread may call them. A bad file is named in the job's problems, and the rest goes on. They
 * fail only if the job as a whole does, or with G_IO_ERROR_CANCELLED. `folder` is absolute. */
#pragma once

#include <gio/gio.h>

#include "app/chain/runner.h"
#include "app/export/spec.h"
#include "app/formats/dataset/kind.h"

typedef struct
{
  ScRunner *runner;
  GCancellable *cancellable;                             /* may be NULL */
  void (*progress) (int done, int total, gpointer data); /* on the job's thread; may be NULL */
  gpointer data;
  /* Of messages, each naming its file. The job makes it if it is NULL, and the caller frees it. */
  GPtrArray *problems;
  int succeeded; /* images */
} ScFolderJob;

/* Adds the objects and classes of a COCO file, or of a YOLO, VOC or labelme folder, to the images'
 * work. Objects that are there already stay, and do not come a second time. */
gboolean sc_folder_import_dataset (const char *folder, const char *path, ScFolderJob *job,
                                   GError **error);
/* `rle` gives all of COCO's objects in run lengths. */
gboolean sc_folder_export_dataset (const char *folder, ScDatasetKind kind, gboolean rle,
                                   const char *output_folder, ScFolderJob *job, GError **error);
/* One file an image, which never replaces one of the folder's images. Measurements go into one
 * file, measurements.csv. */
gboolean sc_folder_export_all (const char *folder, const ScExportSpec *spec,
                               const char *output_folder, ScFolderJob *job, GError **error);
/* Gives every image the Denoise, Colors, Background and export settings of `source`, and its
 * search if it is counting. */
gboolean sc_folder_apply_settings (const char *folder, const ScDocument *source, ScFolderJob *job,
                                   GError **error);
