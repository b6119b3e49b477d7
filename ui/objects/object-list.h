/* A document's objects as a list model, whose selection follows the session's and may hold more. */

#pragma once

#include <gtk/gtk.h>

#include "app/workspace/session.h"

typedef struct ScObjectList ScObjectList;

/* Fills `view`. It and the session outlive the list. */
ScObjectList *sc_object_list_new (ScSession *session, GtkListView *view);
void sc_object_list_free (ScObjectList *list);

/* After each change of the document. */
void sc_object_list_update (ScObjectList *list);
/* The ids of the chosen rows, with the session's selected object first. */
GArray *sc_object_list_dup_chosen (const ScObjectList *list);
