/* The flags that come from the parameter table. */

#pragma once

#include "app/cli/options.h"

/* The group's data is ScOptions.settings. */
void sc_settings_add_entries (GOptionGroup *group);

/* Lays the flags over the document's settings, and refuses those that would have no effect.
 * `palette` is what --palette held, or NULL. */
gboolean sc_settings_apply (const ScOptions *options, GBytes *palette, ScDocument *document,
                            GError **error);
