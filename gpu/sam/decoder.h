/* SAM 2.1's prompt encoder and mask decoder. */
#pragma once

#include "gpu/core/device.h"
#include "gpu/sam/embedding.h"
#include "gpu/sam/tokens.h"

typedef struct ScSamDecoder ScSamDecoder;

/* The first mask is meant for prompts that are clear, and the others for a lone point. */
typedef struct
{
  float logits[SC_SAM_MASKS][SC_SAM_LOGITS];
  float scores[SC_SAM_MASKS]; /* the IoU that the network expects */
} ScSamMasks;

ScSamDecoder *sc_sam_decoder_new (ScDevice *device, const ScSamWeights *weights);
void sc_sam_decoder_free (ScSamDecoder *decoder);

/* `earlier` is a mask's logits, or NULL, and may lie in `masks`. FALSE if the device fails. */
gboolean sc_sam_decode (ScSamDecoder *decoder, ScSamEmbedding *embedding, const ScSamPoints *points,
                        const float *earlier, ScSamMasks *masks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScSamDecoder, sc_sam_decoder_free)
