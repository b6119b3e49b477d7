#include "app/document/marks.h"

#define UNTOUCHED 0xff
/* Strokes are painted in bands, so that long ones need no plane of the image's size. */
#define BAND_ROWS 1024

typedef struct
{
  const ScStroke *stroke;
  int first_dab;
} Piece;

ScMarks
sc_marks_from_seeds (const guint8 *seeds, ScRect area)
{
  return (ScMarks){ sc_region_new_from_plane (seeds, area, SC_SEED_OBJECT),
                    sc_region_new_from_plane (seeds, area, SC_SEED_BACKGROUND) };
}

ScMarks
sc_marks_copy (ScMarks marks)
{
  return (ScMarks){ sc_region_ref (marks.object), sc_region_ref (marks.background) };
}

void
sc_marks_clear (ScMarks *marks)
{
  sc_region_take (&marks->object, NULL);
  sc_region_take (&marks->background, NULL);
}

gboolean
sc_marks_equal (ScMarks one, ScMarks other)
{
  return sc_region_equal (one.object, other.object)
         && sc_region_equal (one.background, other.background);
}

static void
overpaint (ScRegion **region, ScRegion *added, ScRegion *opposed, ScRegion *erased)
{
  g_autoptr (ScRegion) removed = sc_region_unite (opposed, erased);
  g_autoptr (ScRegion) kept = sc_region_subtract (*region, removed);

  sc_region_take (region, sc_region_unite (kept, added));
}

void
sc_marks_overpaint (ScMarks *marks, ScMarks added)
{
  overpaint (&marks->object, added.object, added.background, NULL);
  overpaint (&marks->background, added.background, added.object, NULL);
}

static void
paint_band (ScMarks *marks, const GArray *newest_first, ScRect band)
{
  gsize size = (gsize) band.width * band.height;
  g_autofree guint8 *seeds = memset (g_malloc (size), UNTOUCHED, size);

  for (guint i = newest_first->len; i > 0; i--)
    {
      Piece piece = g_array_index (newest_first, Piece, i - 1);

      sc_stroke_paint (piece.stroke, piece.first_dab, seeds, band);
    }

  g_auto (ScMarks) added = sc_marks_from_seeds (seeds, band);
  g_autoptr (ScRegion) erased = sc_region_new_from_plane (seeds, band, SC_SEED_NONE);
  overpaint (&marks->object, added.object, added.background, erased);
  overpaint (&marks->background, added.background, added.object, erased);
}

gboolean
sc_marks_paint (ScMarks *marks, const ScStroke *strokes, const ScStroke *painted, ScRect image)
{
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  gboolean reached = painted == NULL;
  ScRect area = { 0 };

  for (const ScStroke *stroke = strokes; stroke != NULL && (painted == NULL || !reached);
       stroke = stroke->previous)
    {
      gboolean continues = painted != NULL && sc_stroke_continues (stroke, painted);
      Piece piece = { stroke, continues ? painted->n_dabs : 0 };

      g_array_append_val (pieces, piece);
      area = sc_rect_enclose (area,
                              sc_rect_intersect (sc_stroke_bound (stroke, piece.first_dab), image));
      reached |= continues;
    }

  for (int done = 0; reached && done < area.height; done += BAND_ROWS)
    paint_band (marks, pieces,
                (ScRect){ area.x, area.y + done, area.width, MIN (BAND_ROWS, area.height - done) });
  return reached;
}
