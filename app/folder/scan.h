/* Reading a folder in the background. Answers come on the calling thread, and never after a
 * cancellation. */

#pragma once

#include <gio/gio.h>

#include "app/formats/project/summary.h"

typedef struct
{
  /* Takes over `summary`, which is NULL for work that cannot be read. */
  void (*take) (const char *name, ScSummary *summary, gpointer data);
  /* After each batch. After the last it gets the names of all images with work, and else NULL. */
  void (*pause) (char **worked, gpointer data);
  gpointer data;
} ScScanReceiver;

void sc_scan_summaries (const char *folder, const ScScanReceiver *receiver,
                        GCancellable *cancellable);

/* sc_folder_list(), or NULL. This callback is called even after a cancellation. */
void sc_scan_names_async (const char *folder, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer data);
GStrv sc_scan_names_finish (GAsyncResult *result);
