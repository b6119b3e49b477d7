/* Unlimited undo and redo, as a list of documents. */
#pragma once

#include "app/document/document.h"

typedef struct ScHistory ScHistory;

ScHistory *sc_history_new (ScDocument *first);
void sc_history_free (ScHistory *history);

/* Changes a copy that is not shared yet. */
typedef void (*ScRewrite) (ScDocument *copy, gconstpointer data);
/* The same steps, each rewritten. That is no edit, so they keep their revisions. */
ScHistory *sc_history_rewrite (const ScHistory *history, ScRewrite rewrite, gconstpointer data);

/* Whether all steps show the same page and channel. */
gboolean sc_history_keeps_to_one_page (const ScHistory *history);

ScDocument *sc_history_current (const ScHistory *history);
/* Adds a step, and forgets what could be redone. */
void sc_history_push (ScHistory *history, ScDocument *document);
/* Replaces the last step, while its gesture goes on. */
void sc_history_amend (ScHistory *history, ScDocument *document);

/* Replaces the current step, and keeps what can be redone. */
void sc_history_replace (ScHistory *history, ScDocument *document);

/* `steps` is negative for undo. */
gboolean sc_history_can_move (const ScHistory *history, int steps);
void sc_history_move (ScHistory *history, int steps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScHistory, sc_history_free)
