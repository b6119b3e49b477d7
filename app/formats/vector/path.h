/* SVG path data. Points are rounded to tenths of a pixel first, so that two outlines that share a
 * border agree to the digit. */
#pragma once

#include <glib.h>

typedef struct
{
  double x, y;
} ScVector;

/* A piece of an outline, from where the last one ended. */
typedef struct
{
  int n_controls; /* 0 for a line, 1 for a quadratic curve and 2 for a cubic one */
  ScVector controls[2];
  ScVector end;
} ScSegment;

typedef struct
{
  GString *text;

  /*< private >*/
  int x, y, start_x, start_y;
  char command;
  gboolean after_digit, after_fraction;
} ScPath;

/* Starts new data at the end of `text`. */
ScPath sc_path_begin (GString *text);
void sc_path_move (ScPath *path, ScVector to);
void sc_path_add (ScPath *path, const ScSegment *segment);
void sc_path_close (ScPath *path);
