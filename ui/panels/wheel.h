#pragma once

#include <gtk/gtk.h>

/* Leaves the wheel to the sidebar, whose scrolling would else move whichever slider or spin button
 * in `widget` passes by. */
static inline void
sc_sliders_ignore_wheel (GtkWidget *widget)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    sc_sliders_ignore_wheel (child);
  if (!GTK_IS_SCALE (widget) && !GTK_IS_SPIN_BUTTON (widget))
    return;

  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (controller),
                                                    GTK_PHASE_NONE);
    }
}
