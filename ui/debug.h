/* For the debug log, by which the window tests and the latency benchmark follow the window. */
#pragma once

#include <gtk/gtk.h>

/* Logs each turn of the main loop that takes over a millisecond, if anyone reads the log.
 * `window` is realized. */
void sc_debug_log_stalls (GtkWidget *window);
/* Logs what the clipboard offers, now and whenever that changes. */
void sc_debug_log_clipboard (GtkWidget *window);
/* Logs each release of Tab, by when the focus has moved. */
void sc_debug_log_tabs (GtkWidget *window);
/* Answers SIGUSR1 with "pong", once the input so far is handled and its frame is on screen. */
void sc_debug_answer_pings (void);
