/* A line over the picture that says what to do next, or what is wrong. */

#pragma once

#include <adwaita.h>

#include "app/workspace/session.h"

#define SC_TYPE_HINT (sc_hint_get_type ())
G_DECLARE_FINAL_TYPE (ScHint, sc_hint, SC, HINT, AdwBin)

/* `clicks` says that the tool is Select. */
void sc_hint_update (ScHint *self, ScSession *session, gboolean clicks);
