/* The pixels that an object's strokes cover. */
#pragma once

#include "app/document/stroke.h"
#include "gpu/labels/region.h"

/* The two never overlap. Marks start zeroed. */
typedef struct
{
  ScRegion *object, *background;
} ScMarks;

/* `seeds` has an ScSeed for each pixel of `area`. */
ScMarks sc_marks_from_seeds (const guint8 *seeds, ScRect area);
ScMarks sc_marks_copy (ScMarks marks);
void sc_marks_clear (ScMarks *marks);

gboolean sc_marks_equal (ScMarks one, ScMarks other);

static inline gboolean
sc_marks_are_empty (ScMarks marks)
{
  return marks.object == NULL && marks.background == NULL;
}

void sc_marks_overpaint (ScMarks *marks, ScMarks added);
/* Paints what `strokes` add to `painted`, which the marks show already and may be NULL. Returns
 * FALSE, and changes nothing, if they do not build on it. */
gboolean sc_marks_paint (ScMarks *marks, const ScStroke *strokes, const ScStroke *painted,
                         ScRect image);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScMarks, sc_marks_clear)
