/* Between workspace.c, which keeps the open work, and workspace-open.c, which replaces it. */
#pragma once

#include "app/workspace/autosave.h"
#include "app/workspace/step.h"
#include "app/workspace/workspace.h"

struct _ScWorkspace
{
  GObject parent_instance;

  ScSession *session;
  GCancellable *opening;
  ScVisits *visits;
  gboolean is_stepping;
  int owed_steps;
  ScTour *tour;
  gboolean closed;
  guint saves, stored_save; /* the numbers of the last that was asked for, and sent to the store */
  char *stored_path;

  /* Of the open work. */
  char *name;
  char *project_path;
  ScDocument *saved;    /* what needs no saving; may be NULL */
  ScAutosave *autosave; /* NULL while there is nothing unsaved */
  guint autosave_timer;
  gboolean autosave_failed;
};

/* Takes over `text`. */
void sc_workspace_give_notice (ScWorkspace *self, char *text);
const char *sc_workspace_get_autosave_path (ScWorkspace *self);
/* Takes over `name`. */
void sc_workspace_set_saved (ScWorkspace *self, ScDocument *document, const char *project_path,
                             char *name);
/* Lets go of the open work, which others may then restore. */
void sc_workspace_leave (ScWorkspace *self);
