#pragma once

#include "ui/window/editor.h"
#include "ui/window/window.h"

struct _ScWindow
{
  AdwApplicationWindow parent_instance;

  ScSession *session;
  char *name; /* of the document, for display */
  char *path; /* of its image; NULL if that came from no file */
  GCancellable *opening;
  int busy_count;

  AdwWindowTitle *title;
  GtkSpinner *spinner;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  ScEditor *editor;
};

/* window.c */
void sc_window_toast (ScWindow *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Shows nothing for a cancellation. */
void sc_window_show_error (ScWindow *self, const char *heading, const GError *error);
/* Slow work keeps the window alive and its spinner turning. Ending it returns FALSE if the window
 * has been closed meanwhile, and the caller drops the reference. */
ScWindow *sc_window_begin_work (ScWindow *self);
gboolean sc_window_end_work (ScWindow *self);

/* window-actions.c */
void sc_window_install_actions (GtkWidgetClass *widget_class);
void sc_window_add_canvas_actions (ScWindow *self);
void sc_window_update_actions (ScWindow *self);

/* window-open.c */
void sc_window_choose_file (ScWindow *self);
void sc_window_open_sample (ScWindow *self);
void sc_window_paste (ScWindow *self);
void sc_window_accept_drops (ScWindow *self);

/* window-export.c */
void sc_window_export (ScWindow *self, ScExportKind kind);
void sc_window_copy (ScWindow *self);
