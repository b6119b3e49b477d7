/* Strokes to replay, and waiting for what a session makes of them. */
#pragma once

#include "tests/bench/bench.h"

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

/* With a view of 1600x1000 that fits the document's image. Nothing is open yet. */
ScSession *sc_replay_new_session (const ScBench *bench, const ScDocument *document);

/* Returns the milliseconds from `start` to the newest document's first frame that meets the goal.
 * `shown` keeps the latest frame. */
double sc_replay_wait (ScSession *session, ScGoal goal, gint64 start, ScFrame **shown);
/* Sends 60 dabs a second, whether or not the last is done, and leaves the brush down. Each adds the
 * milliseconds from when it was due to the first frame whose cut has it. */
void sc_replay_draw (ScSession *session, const ScStroke *stroke, GArray *delays, ScFrame **shown);
void sc_replay_settle (ScSession *session);
/* Settles, and holds the result to that of a cold run. */
void sc_replay_check (ScBench *bench, ScSession *session, const char *measure, const char *subject);
