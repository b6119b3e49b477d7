/* The export dialog's rows for a preset: format, quality, frame and background.
 *
 * It emits "changed" after the user's edits. */
#pragma once

#include <adwaita.h>

#include "app/document/preset.h"

#define SC_TYPE_SHAPE_ROWS (sc_shape_rows_get_type ())
G_DECLARE_FINAL_TYPE (ScShapeRows, sc_shape_rows, SC, SHAPE_ROWS, GtkBox)

/* Which of the rows that do not always apply are on show. */
typedef struct
{
  gboolean format, crop, background;
} ScShapeOffer;

const ScPreset *sc_shape_rows_get_preset (ScShapeRows *self);
void sc_shape_rows_set_preset (ScShapeRows *self, const ScPreset *preset);
void sc_shape_rows_offer (ScShapeRows *self, ScShapeOffer offer);

/* Takes in what is still being typed. Returns FALSE, and focuses it, if an entry is wrong. */
gboolean sc_shape_rows_commit (ScShapeRows *self);
/* Whether the background is transparent and the format cannot be. */
gboolean sc_shape_rows_lose_alpha (ScShapeRows *self);
