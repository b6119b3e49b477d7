/* Keeps a session's finds current, in the background. New finds join the step of undo that asked
 * for them. */
#pragma once

#include "app/workspace/session.h"

/* From now on, and for as long as the session lives. The others need this first. */
void sc_counting_follow (ScSession *session);

/* Adds the object that was missed at that pixel. Until anything is taught, it is an example. */
void sc_counting_add_at (ScSession *session, ScDab dab);
/* Ends the search, and keeps its finds as ordinary objects. */
void sc_counting_keep_finds (ScSession *session);
