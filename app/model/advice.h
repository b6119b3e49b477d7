/* Between an object's prompts, the network, and the advice that a document keeps. */
#pragma once

#include "app/document/prompts.h"
#include "app/model/encoding.h"

typedef struct
{
  int width, height; /* of the image */
  ScMarks marks;
  ScRect box;
  int candidate;

  /* For a correction: the advice so far, and the marks that have come since. */
  const ScAdvice *earlier;
  ScMarks added;
} ScQuestion;

/* Fails with an SC_DEVICE_ERROR, or without an error if the watch cancels. Free it with g_free().
 */
ScAdvice *sc_advice_ask (const ScInsight *insight, const ScQuestion *question, const ScWatch *watch,
                         GError **error);
/* The logits as a plane of floats. */
ScBuffer *sc_advice_upload (const ScAdvice *advice, ScDevice *device);
