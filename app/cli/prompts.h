/* The options that say where objects are, and which of them is meant. */
#pragma once

#include "app/cli/options.h"

/* The file for an input: `given` itself, or the file in that folder with the input's stem. Both
 * accept NULL. */
char *sc_cli_find_layer (const char *given, const char *input);
char *sc_cli_find_objects (const char *given, const char *input);

/* These need a document that is not shared yet. Messages name a file. */
gboolean sc_cli_add_prompts (const ScOptions *options, const char *input, ScDocument *document,
                             GError **error);
/* This one comes after the settings. */
gboolean sc_cli_choose_candidate (const ScOptions *options, ScDocument *document, GError **error);

/* Sets `id` to that of --object, or to 0 without it. */
gboolean sc_cli_find_object (const ScOptions *options, const ScDocument *document, int *id,
                             GError **error);
