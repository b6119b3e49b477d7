#pragma once

#include "app/workspace/store.h"
#include "ui/window/editor.h"
#include "ui/window/window.h"

struct _ScWindow
{
  AdwApplicationWindow parent_instance;

  ScSession *session;
  char *name;         /* of the document, for display */
  char *project_path; /* NULL until the work is saved */
  ScDocument *saved;  /* what needs no saving; may be NULL */
  guint autosave_timer;
  gboolean has_autosave, autosave_failed;
  GHashTable *projects; /* from the paths of images that were open to their projects' */
  GFile *lost_project;  /* while its image is being located */
  GCancellable *opening;
  int busy_count;
  AdwToast *note; /* about the open image, while it shows */

  AdwWindowTitle *title;
  GtkSpinner *spinner;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  ScEditor *editor;
  GtkWidget *open_button, *export_button;
  GtkButton *restore_button;
  GMenu *unsaved_menu, *recent_menu;
  GtkSpinButton *page;
};

/* window.c */
void sc_window_update_title (ScWindow *self);

/* The start of suggested file names. */
char *sc_window_get_stem (ScWindow *self);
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
void sc_window_step_folder (ScWindow *self, int steps);
void sc_window_open_page (ScWindow *self, int page);

/* window-recent.c */
void sc_window_update_recent (ScWindow *self);

/* window-save.c */
gboolean sc_window_is_modified (ScWindow *self);
void sc_window_save (ScWindow *self);
void sc_window_save_as (ScWindow *self);
void sc_window_schedule_autosave (ScWindow *self);

/* Starts a scheduled autosave now. */
void sc_window_finish_autosave (ScWindow *self);

/* Replaces the open work. What was unsaved stays in its autosave. */
void sc_window_set_work (ScWindow *self, const ScWork *work);

/* Returns TRUE if the window must stay, because the user is being asked. */
gboolean sc_window_ask_before_closing (ScWindow *self);

/* window-import.c */
void sc_window_import_strokes (ScWindow *self);
void sc_window_import_mask (ScWindow *self);
void sc_window_import_palette (ScWindow *self);

/* window-help.c */
void sc_window_show_shortcuts (ScWindow *self);
void sc_window_show_about (ScWindow *self);

/* window-export.c */
void sc_window_show_export_dialog (ScWindow *self);

/* Asks only for a name. */
void sc_window_export (ScWindow *self, ScExportKind kind);
void sc_window_copy (ScWindow *self);
