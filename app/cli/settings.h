/* The settings that were typed. */

#pragma once

#include "app/cli/options.h"

/* Lays the flags over the document's settings, and refuses those that would have no effect.
 * `palette` is what --palette held, or NULL. */
gboolean sc_settings_apply (const ScOptions *options, GBytes *palette, ScDocument *document,
                            GError **error);
/* Whether they have --find-similar. */
gboolean sc_settings_ask_for_finds (const ScOptions *options);
