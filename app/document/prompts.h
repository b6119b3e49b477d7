/* What the user has said about where an object is. Prompts do not change once they are shared, so
 * their address tells whether an object needs another cut. */
#pragma once

#include "app/document/marks.h"
#include "gpu/sam/adviser.h"

#define SC_ADVICE_SIDE SC_SAM_LOGIT_SIDE
/* The level of a logit of 0, and how many levels make 1. */
#define SC_ADVICE_ZERO 128
#define SC_ADVICE_ONE 8.0f

/* The network's answer to some prompts, as a project stores it. */
typedef struct
{
  int readings; /* how many candidates it could choose from */
  guint8 levels[SC_ADVICE_SIDE * SC_ADVICE_SIDE];
} ScAdvice;

typedef struct
{
  ScMarks imported;    /* under the strokes */
  ScStroke *strokes;   /* the latest; may be NULL */
  ScRegion *mask;      /* stays as it is, but near strokes against it */
  ScRegion *undecided; /* a rim beside the mask, which is left to the cut */
  ScRect box;          /* outside is background; empty for none */
  int candidate;       /* which of the network's readings, from 1; 0 is the first too */

  /*< private >*/
  ScAdvice *advice;
} ScPrompts;

/* The copy has no advice. `prompts` may be NULL, for empty ones. */
ScPrompts *sc_prompts_copy (const ScPrompts *prompts);
ScPrompts *sc_prompts_ref (ScPrompts *prompts);
void sc_prompts_unref (ScPrompts *prompts);

/* For a copy that is not shared yet. This takes over the caller's reference, and accepts NULL. */
void sc_prompts_take_strokes (ScPrompts *prompts, ScStroke *strokes);
void sc_prompts_add_stroke (ScPrompts *prompts, ScSeed label, const ScDab *dabs, int n_dabs);

gboolean sc_prompts_are_empty (const ScPrompts *prompts);
/* The imported marks with the strokes on top. */
ScMarks sc_prompts_paint (const ScPrompts *prompts, ScRect image);

/* The first advice that any thread keeps stays with the prompts, through undo and into the project.
 * So the network is asked once, and its answer does not vary with the device. */
void sc_prompts_keep_advice (ScPrompts *prompts, const ScAdvice *advice);
/* NULL until then. */
const ScAdvice *sc_prompts_get_advice (const ScPrompts *prompts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScPrompts, sc_prompts_unref)
