#include "app/formats/vector/path.h"

#include <math.h>
#include <stdlib.h>

static int
to_tenths (double value)
{
  return (int) floor (10 * value + 0.5);
}

static void
put_command (ScPath *path, char command)
{
  if (command == path->command)
    return;
  g_string_append_c (path->text, command);
  path->command = command;
  path->after_digit = FALSE;
}

/* A sign, or a second point, separates numbers as well as a space does. */
static void
put_number (ScPath *path, int tenths)
{
  char digits[16], *end = digits + sizeof digits, *first = end;
  int whole = abs (tenths) / 10, fraction = abs (tenths) % 10;

  if (fraction != 0)
    {
      *--first = (char) ('0' + fraction);
      *--first = '.';
    }
  for (; whole > 0 || first == end; whole /= 10)
    *--first = (char) ('0' + whole % 10);
  if (tenths < 0)
    *--first = '-';
  else if (path->after_digit && !(*first == '.' && path->after_fraction))
    *--first = ' ';
  g_string_append_len (path->text, first, end - first);
  path->after_digit = TRUE;
  path->after_fraction = fraction != 0;
}

static void
put_point (ScPath *path, ScVector point)
{
  put_number (path, to_tenths (point.x) - path->x);
  put_number (path, to_tenths (point.y) - path->y);
}

ScPath
sc_path_begin (GString *text)
{
  return (ScPath){ text };
}

void
sc_path_move (ScPath *path, ScVector to)
{
  put_command (path, 'm');
  put_point (path, to);
  path->start_x = path->x = to_tenths (to.x);
  path->start_y = path->y = to_tenths (to.y);
}

void
sc_path_add (ScPath *path, const ScSegment *segment)
{
  int across = to_tenths (segment->end.x) - path->x, down = to_tenths (segment->end.y) - path->y;

  if (segment->n_controls == 0 && (across == 0 || down == 0))
    {
      put_command (path, down == 0 ? 'h' : 'v');
      put_number (path, across + down);
    }
  else
    {
      put_command (path, "lqc"[segment->n_controls]);
      for (int i = 0; i < segment->n_controls; i++)
        put_point (path, segment->controls[i]);
      put_point (path, segment->end);
    }
  path->x += across;
  path->y += down;
}

void
sc_path_close (ScPath *path)
{
  put_command (path, 'z');
  path->x = path->start_x;
  path->y = path->start_y;
}
