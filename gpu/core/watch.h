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

/* The watch of a step that takes an operation from one fraction to another. */
typedef struct
{
  ScWatch watch;
  const ScWatch *whole;
  double from, to;
} ScWatchPart;

static inline gboolean
sc_watch_part_proceed (double fraction, gpointer data)
{
  const ScWatchPart *part = (const ScWatchPart *) data;

  return sc_watch_proceed (
      part->whole, fraction < 0 ? fraction : part->from + fraction * (part->to - part->from));
}

/* The result lasts as long as `part`. */
static inline const ScWatch *
sc_watch_part (ScWatchPart *part, const ScWatch *whole, double from, double to)
{
  ScWatchPart filled = { { sc_watch_part_proceed, part }, whole, from, to };

  *part = filled;
  return &part->watch;
}
