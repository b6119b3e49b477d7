/* Wakes the thread that made it, from any thread. Wake-ups that pile up become one call. */
#pragma once

#include <glib.h>

typedef void (*ScNotifyFunc) (gpointer data);

GSource *sc_notifier_new (ScNotifyFunc func, gpointer data);
void sc_notifier_wake (GSource *notifier);
void sc_notifier_free (GSource *notifier);
