/* The sidebar's panels, one a stage. */
#pragma once

#include "ui/panels/stage-panel.h"

GtkWidget *sc_cut_panel_new (ScSession *session);
