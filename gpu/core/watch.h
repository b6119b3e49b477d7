/* How long operations report progress and learn that they should stop. */
#pragma once

#include <glib.h>

typedef struct
{
  /* Called every few milliseconds, from any of the device's threads. `fraction` is negative when
   * the amount of work left is unknown. Returning FALSE cancels the operation. */
  gboolean (*proceed) (double fraction, gpointer data);
  gpointer data;
} ScWatch;

/* A NULL watch never cancels. */
static inline gboolean
sc_watch_proceed (const ScWatch *watch, double fraction)
{
  return watch == NULL || watch->proceed (fraction, watch->data);
}
