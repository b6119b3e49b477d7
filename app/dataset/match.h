/* Which entry of a data set is about which image. Names in the set are only compared with those of
 * the images, so they never lead to any other file. */
#pragma once

#include "app/formats/dataset/set.h"

typedef struct
{
  ScDataset *set;
  GHashTable *entries;         /* by the images' paths */
  GPtrArray *problems, *notes; /* of the set and of those entries; each names its file */
  GPtrArray *stand_ins;        /* label files that count as images, since they hold a missing one */
} ScMatch;

/* What becomes of an entry whose image is nowhere to be seen. */
typedef enum
{
  SC_MISSING_IGNORED,
  SC_MISSING_NAMED,
  SC_MISSING_REPLACED, /* by the copy in its label file, or else named */
} ScMissing;

/* Takes over `set`. The paths in `images` are absolute. */
ScMatch *sc_match_new (ScDataset *set, const GPtrArray *images, ScMissing missing);
void sc_match_free (ScMatch *match);

/* Fails if the set is about none of the images. */
gboolean sc_match_check (const ScMatch *match, const char *path, GError **error);
/* NULL if the set does not have the image. */
const ScEntry *sc_match_find (const ScMatch *match, const char *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScMatch, sc_match_free)
