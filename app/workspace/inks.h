/* Edits of a palette's inks. Each is one undo step, or none if it changes nothing. `palette` is a
 * result's, and `ink` one of its colors. */
#pragma once

#include "app/workspace/session.h"

/* The ink keeps its pixels. With another ink's color, the two are merged. */
void sc_inks_recolor (ScSession *session, const ScPalette *palette, int ink, ScColor color);

gboolean sc_inks_is_recolored (const ScPalette *palette, int ink);
/* Takes back the ink's recolorings, which also parts a merged one. */
void sc_inks_restore (ScSession *session, const ScPalette *palette, int ink);
void sc_inks_restore_all (ScSession *session);

/* A locked ink's entries stay where they were fitted. */
void sc_inks_set_locked (ScSession *session, const ScPalette *palette, int ink, gboolean locked);
/* Puts a locked color in the ink's place, which attracts the pixels that are near it. */
void sc_inks_attract (ScSession *session, const ScPalette *palette, int ink, ScColor color);
