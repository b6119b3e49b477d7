/* Background work for an object of the main thread. A plain GTask may drop the object's last
 * reference on its own thread, and a side task never does. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  /* Called on another thread. Returns NULL with an error. */
  gpointer (*run) (gpointer owner, gpointer input, GCancellable *cancellable, GError **error);
  GDestroyNotify free_input, free_output;
} ScSideTaskKind;

/* Takes over `input`. The callback gets a GTask of `owner`, with the output as its pointer. After a
 * cancellation it does not wait for the thread. */
void sc_side_task_start (const ScSideTaskKind *kind, gpointer owner, gpointer input,
                         GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
