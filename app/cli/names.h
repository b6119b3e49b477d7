/* Where the outputs go. */
#pragma once

#include "app/cli/inputs.h"

/* In --output-dir, or NULL without one. */
char *sc_cli_name_output (const ScOptions *options, const char *input);

/* Refuses outputs that would meet each other or an input, before any work. */
gboolean sc_cli_check_names (const ScOptions *options, const ScInputs *inputs, GError **error);
