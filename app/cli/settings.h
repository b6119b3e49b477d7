/* The settings that were typed. */

#pragma once

#include "app/cli/options.h"

/* Lays the flags over the document's settings, and refuses those that would have no effect.
 * `palette` is what --palette held, or NULL. */
gboolean sc_settings_apply (const ScOptions *options, GBytes *palette, ScDocument *document,
                            GError **error);
/* Those of the flags that objects have, for a page that was turned to afterwards. */
void sc_settings_apply_to_objects (const ScOptions *options, ScDocument *document);
/* Whether they have --find-similar. */
gboolean sc_settings_ask_for_finds (const ScOptions *options);
