/* Lets a window's content change its layout with the width, which libadwaita 1.2 cannot do. */

#pragma once

#include <adwaita.h>

typedef void (*ScFit) (GtkWidget *window, int width);

/* The bin asks for no width, and calls `fit` with what it gets before it lays its child out. */
void sc_fitting_attach (AdwBin *bin, ScFit fit);
