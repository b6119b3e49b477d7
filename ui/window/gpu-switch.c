#include "ui/window/gpu-switch.h"

#include "ui/preferences.h"

typedef struct
{
  ScSession *session;
  GtkLabel *reason;
  gboolean wanted;
} Switch;

static Switch *
get_switch (GSimpleAction *action)
{
  return g_object_get_data (G_OBJECT (action), "switch");
}

static void
refresh (GSimpleAction *action)
{
  const Switch *self = get_switch (action);
  const ScRunnerStatus *status = &sc_session_get_status (self->session)->runner;
  const char *reason = self->wanted && status->fallback != NULL ? status->fallback : "";

  /* A GPU that has failed may be tried again. */
  g_simple_action_set_enabled (action, *reason == '\0' || status->failures > 0);
  g_simple_action_set_state (action, g_variant_new_boolean (self->wanted && *reason == '\0'
                                                            && status->device_name != NULL));
  if (g_str_equal (reason, gtk_label_get_text (self->reason)))
    return;
  gtk_label_set_text (self->reason, reason);
  gtk_widget_set_visible (GTK_WIDGET (self->reason), *reason != '\0');
}

static void
on_toggled (GSimpleAction *action, GVariant *state)
{
  Switch *self = get_switch (action);

  self->wanted = g_variant_get_boolean (state);
  g_settings_set_boolean (sc_preferences (), "use-gpu", self->wanted);
  sc_session_choose_device (self->session, self->wanted ? SC_DEVICE_AUTO : SC_DEVICE_CPU);
  refresh (action);
}

static void
free_switch (gpointer data)
{
  Switch *self = data;

  g_object_unref (self->reason);
  g_free (self);
}

GAction *
sc_gpu_switch_new (ScSession *session, ScDeviceChoice choice, GtkLabel *reason)
{
  GSimpleAction *action =
      g_simple_action_new_stateful ("use-gpu", NULL, g_variant_new_boolean (FALSE));
  Switch self = { session, g_object_ref (reason), choice != SC_DEVICE_CPU };

  g_object_set_data_full (G_OBJECT (action), "switch", g_memdup2 (&self, sizeof self), free_switch);
  g_signal_connect (action, "change-state", G_CALLBACK (on_toggled), NULL);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (refresh), action,
                           G_CONNECT_SWAPPED);
  return G_ACTION (action);
}
