/* The edge marks as a light tint. It is kept between frames, and new dabs are added to it. */

#pragma once

#include <gtk/gtk.h>

#include "app/camera.h"
#include "app/document/prompts.h"

typedef struct ScEdgeTint ScEdgeTint;

ScEdgeTint *sc_edge_tint_new (void);
void sc_edge_tint_free (ScEdgeTint *tint);

/* The color of that label's marks, which the brush's ring wears too. */
int sc_edge_tint_rgb (ScSeed label);
void sc_edge_tint_snapshot (ScEdgeTint *tint, ScPrompts *marks, const ScCamera *camera,
                            GtkSnapshot *snapshot);
