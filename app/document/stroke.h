/* Strokes, and the one rasteriser that turns them into seeds.
 *
 * A stroke is immutable and points to the one before it, so an object's strokes are a single
 * pointer, and its undo history shares them. */
#pragma once

#include <glib.h>

#include "gpu/core/portable.h"
#include "gpu/cut/seeds.h"

#define SC_MAX_BRUSH_SIZE 2000
/* Dabs may lie outside the image, up to this far from its corner. */
#define SC_MAX_DAB_POSITION 200000

/* Covers the pixels whose centres are within diameter / 2 of the centre of pixel (x, y). */
typedef struct
{
  int x, y;
  int diameter;
} ScDab;

typedef struct ScStroke ScStroke;

struct ScStroke
{
  ScStroke *previous;
  ScSeed label; /* SC_SEED_NONE erases */
  int n_dabs;
  gatomicrefcount references;
  ScDab dabs[];
};

ScStroke *sc_stroke_new (ScStroke *previous, ScSeed label, const ScDab *dabs, int n_dabs);
/* A copy with one more dab. */
ScStroke *sc_stroke_extend (const ScStroke *stroke, ScDab dab);
/* These two accept NULL. */
ScStroke *sc_stroke_ref (ScStroke *stroke);
void sc_stroke_unref (ScStroke *stroke);

/* Whether `stroke` is `start`, or `start` with more dabs. */
gboolean sc_stroke_continues (const ScStroke *stroke, const ScStroke *start);

/* How far a dab reaches sideways on the row `dy` from its centre; negative if it misses the row. */
int sc_dab_reach (int diameter, int dy);

/* A rectangle round all that the stroke covers from dab `first` on. */
ScRect sc_stroke_bound (const ScStroke *stroke, int first);

/* Paints the stroke from dab `first` on, with dabs on every pixel between its points. `seeds`
 * covers `area` of the image. */
void sc_stroke_paint (const ScStroke *stroke, int first, guint8 *seeds, ScRect area);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScStroke, sc_stroke_unref)
