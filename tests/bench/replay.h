/* Strokes to replay, and waiting for what a session makes of them. */
#pragma once

#include "app/workspace/session.h"

typedef enum
{
  SC_GOAL_ANY_FRAME,
  SC_GOAL_CURRENT_CUT,
  SC_GOAL_EXACT_CUT,
  SC_GOAL_SETTLED,
} ScGoal;

/* The document's imported seeds as an array of ScStroke. The last two are corrections that flip
 * large regions: each label's longest stroke again, as the other label. */
GPtrArray *sc_replay_trace_strokes (const ScDocument *document);

/* Returns the milliseconds from `start` to the newest document's first frame that meets the goal.
 * `shown` keeps the latest frame. */
double sc_replay_wait (ScSession *session, ScGoal goal, gint64 start, ScFrame **shown);
void sc_replay_settle (ScSession *session);
