#include "app/chain/notifier.h"

typedef struct
{
  GSource source;
  ScNotifyFunc func;
  gpointer data;
} Notifier;

static gboolean
dispatch (GSource *source, GSourceFunc callback G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  Notifier *notifier = (Notifier *) source;

  g_source_set_ready_time (source, -1);
  notifier->func (notifier->data);
  return G_SOURCE_CONTINUE;
}

GSource *
sc_notifier_new (ScNotifyFunc func, gpointer data)
{
  static GSourceFuncs funcs = { .dispatch = dispatch };
  Notifier *notifier = (Notifier *) g_source_new (&funcs, sizeof (Notifier));

  notifier->func = func;
  notifier->data = data;
  g_source_attach (&notifier->source, g_main_context_get_thread_default ());
  return &notifier->source;
}

void
sc_notifier_wake (GSource *notifier)
{
  g_source_set_ready_time (notifier, 0);
}

void
sc_notifier_free (GSource *notifier)
{
  g_source_destroy (notifier);
  g_source_unref (notifier);
}
