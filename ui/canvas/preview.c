#include "ui/canvas/preview.h"

#include "app/chain/hover.h"
#include "app/workspace/objects.h"

#define N_PIXELS ((gsize) SC_PREVIEW_SIDE * SC_PREVIEW_SIDE)

struct ScPreview
{
  const ScTool *tool;
  GtkWidget *canvas;
  ScHover *hover;
  ScDab asked;
  GdkTexture *texture;
};

static int
coming_rgb (const ScDocument *document)
{
  const ScObject *empty = sc_objects_get_unused (document);

  return empty != NULL ? empty->rgb : sc_object_default_rgb (document->last_id + 1);
}

static GdkTexture *
new_tint (const guint8 *opacities, int rgb)
{
  guint8 (*pixels)[4] = g_malloc_n (N_PIXELS, sizeof *pixels), shades[256][4];
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, N_PIXELS * sizeof *pixels);

  for (int opacity = 0; opacity < 256; opacity++)
    {
      for (int channel = 0; channel < 3; channel++)
        shades[opacity][channel] = (rgb >> (16 - 8 * channel) & 255) * opacity / 255;
      shades[opacity][3] = opacity;
    }
  for (gsize i = 0; i < N_PIXELS; i++)
    memcpy (pixels[i], shades[opacities[i]], sizeof *pixels);
  return gdk_memory_texture_new (SC_PREVIEW_SIDE, SC_PREVIEW_SIDE,
                                 GDK_MEMORY_R8G8B8A8_PREMULTIPLIED, bytes,
                                 SC_PREVIEW_SIDE * sizeof *pixels);
}

static void
on_answered (gpointer data)
{
  ScPreview *preview = data;
  g_autoptr (GBytes) opacities = sc_hover_take_preview (preview->hover);

  if (opacities == NULL)
    return;
  g_clear_object (&preview->texture);
  preview->texture = new_tint (g_bytes_get_data (opacities, NULL),
                               coming_rgb (sc_session_get_document (preview->tool->session)));
  gtk_widget_queue_draw (preview->canvas);
  g_debug ("preview time=%" G_GINT64_FORMAT, g_get_monotonic_time ());
}

ScPreview *
sc_preview_new (const ScTool *tool, GtkWidget *canvas)
{
  ScPreview *preview = g_new0 (ScPreview, 1);

  preview->tool = tool;
  preview->canvas = canvas;
  preview->hover = sc_hover_new (sc_runner_get_embedder (sc_session_get_runner (tool->session)),
                                 on_answered, preview);
  return preview;
}

void
sc_preview_free (ScPreview *preview)
{
  sc_hover_free (preview->hover);
  g_clear_object (&preview->texture);
  g_free (preview);
}

void
sc_preview_point_at (ScPreview *preview, const ScDab *place)
{
  const ScResult *result = sc_session_get_result (preview->tool->session);

  if (place == NULL || result == NULL || !sc_tool_would_ask_network (preview->tool, *place))
    {
      sc_hover_forget (preview->hover);
      if (preview->texture != NULL)
        gtk_widget_queue_draw (preview->canvas);
      g_clear_object (&preview->texture);
    }
  /* A question that came before the encoder's end has had no answer. */
  else if (preview->texture == NULL || place->x != preview->asked.x || place->y != preview->asked.y)
    {
      preview->asked = *place;
      sc_hover_ask (preview->hover, result, place->x, place->y);
    }
}

GdkTexture *
sc_preview_get_texture (const ScPreview *preview)
{
  return preview->texture;
}
