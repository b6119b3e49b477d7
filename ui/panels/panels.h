/* The sidebar's panels, one a stage. The session outlives them. */

#pragma once

#include "ui/canvas/canvas.h"
#include "ui/panels/stage-panel.h"

GtkWidget *sc_denoise_panel_new (ScSession *session);
GtkWidget *sc_cut_panel_new (ScSession *session);
GtkWidget *sc_colors_panel_new (ScSession *session, ScCanvas *canvas);
