/* A dialog that asks for a swatch's new color, and for what that is to mean. */
#pragma once

#include <adwaita.h>

#include "gpu/pixels/pixels.h"

typedef enum
{
  SC_SWATCH_RECOLOR,
  SC_SWATCH_ATTRACT,
} ScSwatchEdit;

/* Not called if the user cancels, or if the parent has gone. */
typedef void (*ScSwatchEdited) (ScSwatchEdit how, ScColor color, gpointer data);

void sc_swatch_editor_present (GtkWindow *parent, ScColor color, ScSwatchEdited edited,
                               gpointer data);
