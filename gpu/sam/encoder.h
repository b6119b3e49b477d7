/* SAM 2.1's image encoder. Like its device, an encoder serves one thread at a time. */
#pragma once

#include "gpu/core/buffer.h"
#include "gpu/core/watch.h"
#include "gpu/sam/embedding.h"
#include "gpu/sam/weights.h"

G_BEGIN_DECLS

typedef struct ScSamEncoder ScSamEncoder;

/* In the memory of the encoder's device. */
typedef struct
{
  const ScBuffer *planes;     /* working pixels, of any size */
  const ScBuffer *alpha;      /* may be NULL */
  const ScBuffer *to_display; /* a lattice of ScColor; NULL for sRGB */
} ScSamImage;

/* FALSE if the device lacks the library for matrix products. Encoders and advisers that are made
 * for it still work, on the CPU, and `why_not` says so in the user's words. */
gboolean sc_sam_runs_on (ScDevice *device, GError **why_not);

/* Puts the weights on the device, so keep an encoder for the next image. Never returns NULL: lack
 * of memory fails the device. */
ScSamEncoder *sc_sam_encoder_new (ScDevice *device, ScSamWeights *weights);
void sc_sam_encoder_free (ScSamEncoder *encoder);

/* Returns NULL if the watch cancels or the device fails. */
ScSamEmbedding *sc_sam_encode (ScSamEncoder *encoder, const ScSamImage *image,
                               const ScWatch *watch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScSamEncoder, sc_sam_encoder_free)

G_END_DECLS
