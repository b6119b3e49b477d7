/* Asks SAM 2.1's decoder which object the user's clicks, strokes and box mean. The advice is a
 * function of the embedding and the prompts. Like its device, an adviser serves one thread at a
 * time. */
#pragma once

#include "gpu/core/device.h"
#include "gpu/core/portable.h"
#include "gpu/core/watch.h"
#include "gpu/sam/embedding.h"
#include "gpu/sam/shapes.h"
#include "gpu/sam/weights.h"

G_BEGIN_DECLS

typedef struct ScSamAdviser ScSamAdviser;

typedef struct
{
  int width, height; /* of the image */
  /* Bits of ScSeed on the host, stretched over the whole image; may be NULL. */
  const guint8 *seeds;
  int seeds_width, seeds_height;
  ScRect box;    /* in the image's pixels; empty for none */
  int candidate; /* which reading, from 1, and round again after the last; 0 is the first too */
} ScSamPrompts;

typedef struct
{
  /* Positive in the object. The cells are stretched over the whole image, row by row. */
  float logits[SC_SAM_LOGITS];
  float score;  /* the IoU that the network expects */
  int readings; /* how many distinct candidates there are; 0 without an object seed or a box */
} ScSamAdvice;

/* Puts the weights on the device. Never returns NULL: lack of memory fails the device. */
ScSamAdviser *sc_sam_adviser_new (ScDevice *device, ScSamWeights *weights);
void sc_sam_adviser_free (ScSamAdviser *adviser);

/* Does what would make the first question about this embedding slow. */
void sc_sam_adviser_rehearse (ScSamAdviser *adviser, ScSamEmbedding *embedding);

/* These return FALSE if the watch cancels or the device fails. The first call with another
 * embedding also puts that on the device. */
gboolean sc_sam_advise (ScSamAdviser *adviser, ScSamEmbedding *embedding,
                        const ScSamPrompts *prompts, const ScWatch *watch, ScSamAdvice *advice);
/* Corrects `advice` by a new stroke, and leaves it alone elsewhere. `stroke` is like the prompts'
 * seeds, which include it, and has one label. */
gboolean sc_sam_amend (ScSamAdviser *adviser, ScSamEmbedding *embedding,
                       const ScSamPrompts *prompts, const guint8 *stroke, const ScWatch *watch,
                       ScSamAdvice *advice);
/* The advice for a lone click. `x` and `y` are shares of the image's sides, from 0 to 1. */
gboolean sc_sam_advise_point (ScSamAdviser *adviser, ScSamEmbedding *embedding, float x, float y,
                              int candidate, ScSamAdvice *advice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScSamAdviser, sc_sam_adviser_free)

G_END_DECLS
