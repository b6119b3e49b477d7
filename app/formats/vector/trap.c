#include "app/formats/vector/trap.h"

#include "gpu/core/host-memory.h"

#define MOST_LEVELS 18
#define FAINT_DIFFERENCE 16 /* in levels of 255; a quarter of it makes no visible line */

/* The range of values in squares of 1 << level pixels. */
typedef struct
{
  ScValuePlane lowest, highest;
  uint16_t *beneath; /* the value that lies on top under each square so far, or 0 */
} Level;

static ScValuePlane
halve (const ScValuePlane *fine, gboolean highest)
{
  ScValuePlane half = { sc_div_up (fine->width, 2), sc_div_up (fine->height, 2) };

  half.values = g_new (uint16_t, (gsize) half.width * half.height);
  for (int y = 0; y < half.height; y++)
    {
      const uint16_t *upper = fine->values + sc_index (0, 2 * y, fine->width),
                     *lower = 2 * y + 1 < fine->height ? upper + fine->width : upper;

      for (int x = 0; x < half.width; x++)
        {
          int left = 2 * x, right = MIN (left + 1, fine->width - 1);

          half.values[sc_index (x, y, half.width)] =
              highest
                  ? sc_max (sc_max (upper[left], upper[right]), sc_max (lower[left], lower[right]))
                  : sc_min (sc_min (upper[left], upper[right]), sc_min (lower[left], lower[right]));
        }
    }
  return half;
}

/* The first value in a square and half its width around it, or 0 if no border runs there. */
static int
choose_value (const Level *finer, int x, int y)
{
  int lowest = G_MAXUINT16, highest = 0, width = finer->lowest.width;

  for (int row = MAX (2 * y - 1, 0); row < MIN (2 * y + 3, finer->lowest.height); row++)
    for (int column = MAX (2 * x - 1, 0); column < MIN (2 * x + 3, width); column++)
      {
        lowest = sc_min (lowest, finer->lowest.values[sc_index (column, row, width)]);
        highest = sc_max (highest, finer->highest.values[sc_index (column, row, width)]);
      }
  return lowest < highest ? lowest : 0;
}

static gboolean
look_alike (int one, int other)
{
  for (int shift = 0; shift < 24; shift += 8)
    if (ABS ((one >> shift & 255) - (other >> shift & 255)) > FAINT_DIFFERENCE)
      return FALSE;
  return TRUE;
}

static void
add_trap (GArray *traps, int value, ScRect area)
{
  ScTrap *last = traps->len > 0 ? &g_array_index (traps, ScTrap, traps->len - 1) : NULL;

  if (last != NULL && last->value == value && last->area.y == area.y
      && last->area.height == area.height && last->area.x + last->area.width == area.x)
    last->area.width += area.width;
  else
    g_array_append_vals (traps, &(ScTrap){ value, area }, 1);
}

static void
place_level (Level *levels, int number, const int *rgb, int ground, GArray *traps)
{
  Level *level = &levels[number];
  const Level *coarser = level + 1;
  ScRect bounds = { 0, 0, levels->lowest.width, levels->lowest.height };
  int width = level->lowest.width, side = 1 << number;

  level->beneath = g_new (uint16_t, (gsize) width * level->lowest.height);
  for (int y = 0; y < level->lowest.height; y++)
    for (int x = 0; x < width; x++)
      {
        int value = choose_value (level - 1, x, y),
            beneath = coarser->beneath != NULL
                          ? coarser->beneath[sc_index (x / 2, y / 2, coarser->lowest.width)]
                          : ground;

        if (value != 0 && (beneath == 0 || !look_alike (rgb[value], rgb[beneath])))
          {
            add_trap (traps, value,
                      sc_rect_intersect ((ScRect){ x * side, y * side, side, side }, bounds));
            beneath = value;
          }
        level->beneath[sc_index (x, y, width)] = beneath;
      }
}

static int
compare_values (gconstpointer one, gconstpointer other)
{
  return ((const ScTrap *) one)->value - ((const ScTrap *) other)->value;
}

GArray *
sc_traps_place (const ScValuePlane *plane, const int *rgb, int ground)
{
  Level levels[MOST_LEVELS] = { { *plane, *plane } };
  int top = 0;

  if (!sc_host_can_spare ((gsize) plane->width * plane->height * sizeof *plane->values))
    return NULL;
  for (; levels[top].lowest.width > 1 || levels[top].lowest.height > 1; top++)
    levels[top + 1] =
        (Level){ halve (&levels[top].lowest, FALSE), halve (&levels[top].highest, TRUE) };

  GArray *traps = g_array_new (FALSE, FALSE, sizeof (ScTrap));
  for (int number = top; number > 0; number--)
    place_level (levels, number, rgb, ground, traps);
  for (int number = top; number > 0; number--)
    {
      g_free (levels[number].lowest.values);
      g_free (levels[number].highest.values);
      g_free (levels[number].beneath);
    }
  g_array_sort (traps, compare_values);
  return traps;
}
