/* An object's advice, stroke by stroke. The first prompts that locate the object choose a reading,
 * and each later stroke corrects what the user saw before it. The order of the strokes is part of
 * the document, so the advice is still a function of that. */
#pragma once

#include "app/model/advice.h"

typedef struct
{
  const ScPrompts *prompts; /* they locate the object */
  ScMarks marks;            /* all that they paint */
  ScRect bounds;            /* of the image */
  const ScPrompts *start;   /* saves time; NULL, or one that the prompts resume from */
} ScDialogue;

/* Whether `start`, which may be NULL, has advice, and `prompts` only add strokes that do not erase.
 */
gboolean sc_dialogue_resumes_from (const ScPrompts *prompts, const ScPrompts *start);

/* Fails and returns as sc_advice_ask(). */
ScAdvice *sc_dialogue_advise (const ScDialogue *dialogue, const ScInsight *insight,
                              const ScWatch *watch, GError **error);
