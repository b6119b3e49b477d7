/* What the inputs stand for: a folder for its images and their stored work, and --import for their
 * objects. */
#pragma once

#include "app/chain/runner.h"
#include "app/cli/options.h"
#include "app/dataset/match.h"
#include "app/formats/project/open.h"

typedef struct
{
  GHashTable *folders; /* for an input that came from a folder: that folder, as it was typed */
  ScMatch *match;      /* NULL without --import */
} ScInputs;

/* Replaces the folders in the options' inputs, and prints what is wrong with the data set.
 * `classes` may be NULL. */
ScInputs *sc_inputs_new (ScOptions *options, const char *const *classes, GError **error);
void sc_inputs_free (ScInputs *inputs);

/* The absolute path of the input's folder, if it came from one that has stored work. Else NULL. */
char *sc_inputs_find_shelf (const ScInputs *inputs, const char *input);
ScWork *sc_inputs_open (const ScInputs *inputs, const char *input, const ScOpenOptions *how,
                        GError **error);
/* Adds what --import has for the document, which is not shared yet. */
gboolean sc_inputs_import (const ScInputs *inputs, const char *input, ScDocument *document,
                           ScRunner *runner, GError **error);
/* Fails if a part of the data set could not be used. */
gboolean sc_inputs_check (const ScInputs *inputs, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScInputs, sc_inputs_free)
