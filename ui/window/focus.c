#include "ui/window/focus.h"

typedef struct
{
  GtkWindow *window;
  GtkWidget *canvas;
  gboolean by_pointer;   /* the focus has not been moved by a key since the last click */
  gboolean typing_ended; /* by Enter, or by a click elsewhere */
  gboolean pressed_entry;
  guint idle;
} Watch;

static gboolean
is_in (GtkWidget *widget, GType type)
{
  return gtk_widget_get_ancestor (widget, type) != NULL;
}

static gboolean
keeps_keyboard (const Watch *watch, GtkWidget *focus)
{
  if (focus == NULL || !gtk_widget_get_mapped (focus))
    return FALSE;
  if (is_in (focus, GTK_TYPE_POPOVER))
    return TRUE;
  if (GTK_IS_EDITABLE (focus))
    return !watch->typing_ended;
  return !GTK_IS_BUTTON (focus) && !GTK_IS_CHECK_BUTTON (focus) && !GTK_IS_SWITCH (focus)
         && !GTK_IS_RANGE (focus) && !GTK_IS_LIST_BOX_ROW (focus) && !GTK_IS_PANED (focus);
}

static void
settle_focus (gpointer data)
{
  Watch *watch = data;

  if (watch->by_pointer && gtk_widget_get_mapped (watch->canvas)
      && !keeps_keyboard (watch, gtk_window_get_focus (watch->window)))
    gtk_widget_grab_focus (watch->canvas);
  watch->typing_ended = FALSE;
  watch->idle = 0;
}

/* After the control has had the event, and before the next one. */
static void
settle_soon (Watch *watch)
{
  if (watch->idle == 0)
    {
      watch->idle = g_idle_add_once (settle_focus, watch);
      g_source_set_priority (g_main_context_find_source_by_id (NULL, watch->idle), G_PRIORITY_HIGH);
    }
}

/* A menu's clicks do not reach the window, but its closing moves the focus. */
static void
on_focus_moved (Watch *watch)
{
  watch->typing_ended = FALSE;
  if (watch->by_pointer)
    settle_soon (watch);
}

static gboolean
is_on_entry (const Watch *watch, GdkEvent *event)
{
  double x = 0, y = 0, left = 0, top = 0;

  gdk_event_get_position (event, &x, &y);
  gtk_native_get_surface_transform (GTK_NATIVE (watch->window), &left, &top);

  GtkWidget *target =
      gtk_widget_pick (GTK_WIDGET (watch->window), x - left, y - top, GTK_PICK_DEFAULT);
  return target != NULL && (GTK_IS_EDITABLE (target) || is_in (target, GTK_TYPE_ENTRY));
}

static void
follow_key (Watch *watch, guint key)
{
  if (!GTK_IS_EDITABLE (gtk_window_get_focus (watch->window)) || key == GDK_KEY_Tab
      || key == GDK_KEY_ISO_Left_Tab)
    watch->by_pointer = FALSE;
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_Escape)
    {
      watch->typing_ended = TRUE;
      settle_soon (watch);
    }
}

static gboolean
on_event (Watch *watch, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);
  gboolean is_own =
      gdk_event_get_surface (event) == gtk_native_get_surface (GTK_NATIVE (watch->window));

  if (type == GDK_KEY_PRESS)
    follow_key (watch, gdk_key_event_get_keyval (event));
  else if (is_own && (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN))
    {
      watch->by_pointer = TRUE;
      watch->pressed_entry = is_on_entry (watch, event);
    }
  else if (is_own && (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END))
    {
      watch->typing_ended = !watch->pressed_entry;
      settle_soon (watch);
    }
  return GDK_EVENT_PROPAGATE;
}

static void
stop_watching (Watch *watch)
{
  g_signal_handlers_disconnect_by_data (watch->window, watch);
  g_clear_handle_id (&watch->idle, g_source_remove);
}

void
sc_focus_return_after_clicks (GtkWindow *window, GtkWidget *canvas)
{
  GtkEventController *events = gtk_event_controller_legacy_new ();
  Watch *watch = g_memdup2 (&(Watch){ window, canvas }, sizeof *watch);

  g_object_set_data_full (G_OBJECT (events), "watch", watch, g_free);
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (events, "event", G_CALLBACK (on_event), watch);
  gtk_widget_add_controller (GTK_WIDGET (window), events);
  g_signal_connect_swapped (window, "notify::focus-widget", G_CALLBACK (on_focus_moved), watch);
  g_signal_connect_swapped (window, "unrealize", G_CALLBACK (stop_watching), watch);
}
