/* Where the outputs go. */
#pragma once

#include "app/cli/inputs.h"

/* In --output-dir, or NULL without one. */
char *sc_cli_name_output (const ScOptions *options, const char *input);

/* Refuses outputs that would meet each other or an input, before any work. Returns the files that
 * are read or written, or NULL. */
GHashTable *sc_cli_check_names (const ScOptions *options, const ScInputs *inputs, GError **error);
/* The same for a name that is only known once its input is read. Any thread may call this. */
gboolean sc_cli_check_late_name (GHashTable *taken, const char *path, GError **error);
