/* A strip that says what to do next and what has happened. Its height is fixed, so that the picture
 * never moves under the brush.
 *
 * It holds one text of each kind, and shows the newest. What that covers returns afterwards, and
 * its time only runs while it shows. */

#pragma once

#include <gtk/gtk.h>

typedef enum
{
  SC_MESSAGE_HINT,    /* shows while there is nothing else */
  SC_MESSAGE_WORK,    /* stays, with a button for win.cancel */
  SC_MESSAGE_ANSWER,  /* to what the user has just done */
  SC_MESSAGE_NOTE,    /* about the image */
  SC_MESSAGE_WARNING, /* joins those that are still there */
  SC_N_MESSAGE_KINDS,
} ScMessageKind;

#define SC_TYPE_MESSAGE_BAR (sc_message_bar_get_type ())
G_DECLARE_FINAL_TYPE (ScMessageBar, sc_message_bar, SC, MESSAGE_BAR, GtkBox)

/* A `text` of NULL withdraws that kind. */
void sc_message_bar_set (ScMessageBar *self, ScMessageKind kind, const char *text);
void sc_message_bar_set_narrow (ScMessageBar *self, gboolean narrow);
