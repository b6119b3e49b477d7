/* Between an object's prompts, the network, and the advice that a document keeps. */
#pragma once

#include "app/document/prompts.h"
#include "gpu/core/buffer.h"

typedef struct
{
  int width, height; /* of the image */
  ScMarks marks;
  ScRect box;
  int candidate;
} ScQuestion;

/* Returns NULL if the watch cancels or the device fails. Free it with g_free(). */
ScAdvice *sc_advice_ask (ScSamAdviser *adviser, ScSamEmbedding *embedding,
                         const ScQuestion *question, const ScWatch *watch);
/* The logits as a plane of floats. */
ScBuffer *sc_advice_upload (const ScAdvice *advice, ScDevice *device);
