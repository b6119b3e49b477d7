#include "app/formats/labels/id-plane.h"

#define N_VALUES (SC_MAX_OBJECTS + 1)
#define VOID_ID 255
/* PASCAL VOC's rims are five pixels wide. Its larger void areas stay background. */
#define VOID_REACH 10
/* With this many pixels, an object would have some inside it. */
#define SCATTERED_FROM 16

typedef struct
{
  guint32 pixels;
  guint32 flat;    /* like their neighbours to the right and below */
  guint32 blended; /* between their neighbours, as on a slope */
} Tally;

static gboolean
is_between (int value, int one, int other)
{
  return value > MIN (one, other) && value < MAX (one, other);
}

static Tally *
count_values (const uint16_t *values, int width, int height)
{
  Tally *tallies = g_new0 (Tally, N_VALUES);

  for (int y = 0; y < height; y++)
    {
      const uint16_t *row = values + sc_index (0, y, width), *above = y > 0 ? row - width : row,
                     *below = y + 1 < height ? row + width : row;

      for (int x = 0; x < width; x++)
        {
          int value = row[x], right = row[MIN (x + 1, width - 1)];

          tallies[value].pixels++;
          tallies[value].flat += value == right && value == below[x];
          tallies[value].blended += is_between (value, row[MAX (x - 1, 0)], right)
                                    || is_between (value, above[x], below[x]);
        }
    }
  return tallies;
}

static gboolean
is_solid (Tally tally)
{
  return tally.blended <= tally.pixels / 2
         && (tally.pixels < SCATTERED_FROM || tally.flat >= tally.pixels / 4);
}

static gboolean
is_mid_grey (int value, int white)
{
  return (white == G_MAXUINT8 || white == G_MAXUINT16) && 8 * value >= 3 * white
         && 8 * value <= 5 * white;
}

/* `has_void` is set if they are. */
static gboolean
are_ids (const Tally *tallies, gboolean *has_void)
{
  int count = 0, solid = 0, lowest = 0, highest = 0;

  for (int value = 1; value < N_VALUES; value++)
    if (tallies[value].pixels > 0)
      {
        count++;
        solid += is_solid (tallies[value]);
        lowest = lowest != 0 ? lowest : value;
        highest = value;
      }

  /* White on black, two greys without black, and a trimap each show one object. */
  if (count == 0 || (tallies[0].pixels == 0 && count <= 2)
      || (count == 2 && is_mid_grey (lowest, highest)))
    return FALSE;
  if (count == 1)
    return highest < 128 || (highest > G_MAXUINT8 && highest < 32768);

  /* After 254 it is only the next id. */
  *has_void = highest == VOID_ID && tallies[VOID_ID - 1].pixels == 0;
  if (*has_void)
    {
      count--;
      solid -= is_solid (tallies[VOID_ID]);
    }
  return 2 * solid > count;
}

static ScRegion *
remove_void (uint16_t *values, int width, int height)
{
  GArray *spans = sc_spans_new ();

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        uint16_t *row = values + sc_index (0, y, width);
        int left = x;

        for (; x < width && row[x] == VOID_ID; x++)
          row[x] = 0;
        if (x > left)
          sc_spans_add (spans, y, left, x);
      }
  return sc_region_new (spans);
}

ScMaskImport *
sc_id_plane_read (uint16_t *values, int width, int height)
{
  g_autofree Tally *tallies = count_values (values, width, height);
  gboolean has_void = FALSE;

  if (!are_ids (tallies, &has_void))
    return NULL;

  g_autoptr (ScRegion) undecided = has_void ? remove_void (values, width, height) : NULL;
  ScMaskImport *import = g_new0 (ScMaskImport, 1);

  import->labels = sc_labels_new_from_plane (values, width, height);
  import->undecided = has_void ? sc_labels_spread (import->labels, undecided, VOID_REACH) : NULL;
  import->has_ids = TRUE;
  return import;
}
