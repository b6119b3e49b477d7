/* A list of the file's channels, which chooses the one that shows. It hides for a grey image. */
#pragma once

#include <gtk/gtk.h>

#include "app/workspace/session.h"

GtkWidget *sc_channel_chooser_new (ScSession *session);
