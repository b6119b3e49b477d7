/* The options for a picture's background, frame and quality. */
#pragma once

#include "app/cli/options.h"

/* Refuses those that are wrong or would have no effect, before any work. A batch or a stream
 * without --format gets the format of --preset, or else of `recipe`, which may be NULL. */
gboolean sc_finishing_prepare (ScOptions *options, const ScDocument *recipe, GError **error);

/* Lays --preset and the flags over a document's own settings. */
gboolean sc_finishing_apply (const ScOptions *options, ScPreset *preset, GError **error);
/* Whether --save-project stores them. --crop and a color alone concern just the picture that is
 * written with them: scripts count on a project that still gives the whole cut-out. */
gboolean sc_finishing_is_lasting (const ScOptions *options);
