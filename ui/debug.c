#include "ui/debug.h"

#include <glib-unix.h>

/* A frame that has been asked for is due within this time. */
#define FRAME_DUE_MS 40

/* Of this turn of the main loop: GTK laying out and painting, and the display taking the frame. */
static gint64 painting;

static int
poll_and_log_stalls (GPollFD *descriptors, guint count, int timeout)
{
  static gint64 woke_at;
  gint64 busy = g_get_monotonic_time () - woke_at;

  if (woke_at != 0 && busy > G_TIME_SPAN_MILLISECOND)
    g_debug ("stall us=%" G_GINT64_FORMAT " painting=%" G_GINT64_FORMAT, busy, painting);
  painting = 0;

  int ready = g_poll (descriptors, count, timeout);

  woke_at = g_get_monotonic_time ();
  return ready;
}

static void
on_before_paint (void)
{
  painting -= g_get_monotonic_time ();
}

static void
on_after_paint (void)
{
  painting += g_get_monotonic_time ();
}

void
sc_debug_log_stalls (GtkWidget *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (window);

  if (g_log_writer_default_would_drop (G_LOG_LEVEL_DEBUG, G_LOG_DOMAIN))
    return;
  g_main_context_set_poll_func (NULL, poll_and_log_stalls);
  g_signal_connect (clock, "before-paint", on_before_paint, NULL);
  g_signal_connect_after (clock, "after-paint", on_after_paint, NULL);
}

static void
log_offer (GdkClipboard *clipboard)
{
  g_autofree char *formats = gdk_content_formats_to_string (gdk_clipboard_get_formats (clipboard));

  g_debug ("clipboard %s", formats);
}

void
sc_debug_log_clipboard (GtkWidget *window)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (window);

  if (g_log_writer_default_would_drop (G_LOG_LEVEL_DEBUG, G_LOG_DOMAIN))
    return;
  log_offer (clipboard);
  g_signal_connect_object (clipboard, "changed", G_CALLBACK (log_offer), window, G_CONNECT_DEFAULT);
}

static gboolean
log_tab (GtkEventController *controller G_GNUC_UNUSED, GdkEvent *event)
{
  if (gdk_event_get_event_type (event) == GDK_KEY_RELEASE
      && gdk_key_event_get_keyval (event) == GDK_KEY_Tab)
    g_debug ("tab");
  return GDK_EVENT_PROPAGATE;
}

void
sc_debug_log_tabs (GtkWidget *window)
{
  if (g_log_writer_default_would_drop (G_LOG_LEVEL_DEBUG, G_LOG_DOMAIN))
    return;

  GtkEventController *events = gtk_event_controller_legacy_new ();
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect (events, "event", G_CALLBACK (log_tab), NULL);
  gtk_widget_add_controller (window, events);
}

static gboolean
log_pong (gpointer data G_GNUC_UNUSED)
{
  gdk_display_sync (gdk_display_get_default ());
  g_debug ("pong");
  return G_SOURCE_REMOVE;
}

static gboolean
await_frame (gpointer data G_GNUC_UNUSED)
{
  g_timeout_add_full (G_PRIORITY_LOW, FRAME_DUE_MS, log_pong, NULL, NULL);
  return G_SOURCE_CONTINUE;
}

void
sc_debug_answer_pings (void)
{
  if (!g_log_writer_default_would_drop (G_LOG_LEVEL_DEBUG, G_LOG_DOMAIN))
    g_unix_signal_add_full (G_PRIORITY_LOW, SIGUSR1, await_frame, NULL, NULL);
}
