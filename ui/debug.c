#include "ui/debug.h"

static int
poll_and_log_stalls (GPollFD *descriptors, guint count, int timeout)
{
  static gint64 woke_at;
  gint64 busy = g_get_monotonic_time () - woke_at;

  if (woke_at != 0 && busy > G_TIME_SPAN_MILLISECOND)
    g_debug ("stall us=%" G_GINT64_FORMAT, busy);

  int ready = g_poll (descriptors, count, timeout);

  woke_at = g_get_monotonic_time ();
  return ready;
}

void
sc_debug_log_stalls (void)
{
  if (!g_log_writer_default_would_drop (G_LOG_LEVEL_DEBUG, G_LOG_DOMAIN))
    g_main_context_set_poll_func (NULL, poll_and_log_stalls);
}

gboolean
sc_debug_locate (GtkWidget *widget, float x, float y, graphene_point_t *on_surface)
{
  GtkNative *native = gtk_widget_get_native (widget);
  double shadow_x = 0, shadow_y = 0;

  if (!gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (x, y),
                                 on_surface))
    return FALSE;
  gtk_native_get_surface_transform (native, &shadow_x, &shadow_y);
  on_surface->x += (float) shadow_x;
  on_surface->y += (float) shadow_y;
  return TRUE;
}
