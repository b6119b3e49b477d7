/* The tint that shows what a click would select. */

#pragma once

#include <gtk/gtk.h>

#include "app/workspace/tool.h"

typedef struct ScPreview ScPreview;

/* `canvas` is drawn again for each new tint. It and the tool outlive the preview. */
ScPreview *sc_preview_new (const ScTool *tool, GtkWidget *canvas);
void sc_preview_free (ScPreview *preview);

/* `place` is where a click would land, or NULL. This is cheap to repeat. */
void sc_preview_point_at (ScPreview *preview, const ScDab *place);
/* To be stretched over the image. NULL while there is nothing to show. */
GdkTexture *sc_preview_get_texture (const ScPreview *preview);
