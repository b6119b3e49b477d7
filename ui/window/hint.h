/* What to do next, or what is wrong. */

#pragma once

#include "app/workspace/tool.h"

/* Returns NULL if there is nothing to say. */
char *sc_hint_choose (ScSession *session, ScToolKind tool);
