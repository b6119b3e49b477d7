/* What the user does to objects and classes. Each is one step of undo, or else refused as session.h
 * says. */
#pragma once

#include "app/workspace/session.h"

/* The selected object if it has no marks yet, and so is the one that the next marks make. */
const ScObject *sc_objects_get_unused (const ScDocument *document);
/* Selects an empty object, of the last one's class. That is a new one unless the selected is empty.
 * Returns FALSE after a refusal. */
gboolean sc_objects_add (ScSession *session);
/* The same with an object dab. It is one edit, so no frame is spent on the empty object. */
void sc_objects_add_at (ScSession *session, ScDab dab);
/* Goes round the list; negative is backwards. */
void sc_objects_select_next (ScSession *session, int steps);
/* The visible object there, or 0. */
int sc_objects_find_at (ScSession *session, int x, int y);

void sc_objects_rename (ScSession *session, int id, const char *name);
void sc_objects_recolor (ScSession *session, int id, int rgb);
void sc_objects_set_hidden (ScSession *session, const int *ids, int count, gboolean hidden);
void sc_objects_set_locked (ScSession *session, const int *ids, int count, gboolean locked);
/* `name` may be new, or NULL for none. */
void sc_objects_set_class (ScSession *session, const int *ids, int count, const char *name);
void sc_objects_delete (ScSession *session, const int *ids, int count);

/* These three wait for the labels, and lapse if the document changes meanwhile. */
void sc_objects_merge (ScSession *session, const int *ids, int count);
void sc_objects_split (ScSession *session, int id);
void sc_objects_slice (ScSession *session, ScDab from, ScDab to);

/* These two are for the selected object. */
void sc_objects_clear_prompts (ScSession *session);
void sc_objects_step_reading (ScSession *session);
/* How many readings the network has for an object, which may be NULL. */
int sc_objects_count_readings (const ScObject *object);

/* Adds a class if `from` is NULL. See sc_classes_rename() for the rest. */
void sc_objects_rename_class (ScSession *session, const char *from, const char *to);

/* Says that all objects of the image are labelled. */
void sc_objects_set_done (ScSession *session, gboolean done);
