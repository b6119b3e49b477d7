/* The sidebar's panels, one a stage and one for the image itself. The session outlives them. */

#pragma once

#include "ui/canvas/canvas.h"
#include "ui/panels/stage-panel.h"

GtkWidget *sc_denoise_panel_new (ScSession *session);
GtkWidget *sc_find_panel_new (ScSession *session);
GtkWidget *sc_cut_panel_new (ScSession *session);
GtkWidget *sc_colors_panel_new (ScSession *session, ScCanvas *canvas);
GtkWidget *sc_background_panel_new (ScSession *session, ScCanvas *canvas);
GtkWidget *sc_image_panel_new (ScSession *session, ScCanvas *canvas);
