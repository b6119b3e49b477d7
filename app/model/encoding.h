/* From an image to its embedding, out of the cache or through the encoder, and to an adviser that
 * is ready for it. */
#pragma once

#include "app/document/image.h"
#include "app/model/shared-adviser.h"
#include "gpu/sam/encoder.h"

/* What advice needs. It starts zeroed. */
typedef struct
{
  ScSharedAdviser *adviser;
  ScSamEmbedding *embedding;
} ScInsight;

typedef struct
{
  ScImage *image;
  ScBuffer *planes, *alpha, *to_display; /* as in ScSamImage */
  ScSamEmbedding *embedding;             /* of the image, if it is known from another device */
} ScEncodingOrder;

/* What is kept for the next image. It starts zeroed, and serves one thread at a time. */
typedef struct
{
  /*< private >*/
  ScSamWeights *weights;
  char *model_key;
  ScDevice *device; /* a queue of its own beside the planes' */
  ScSamEncoder *encoder;
  ScSharedAdviser *adviser;
} ScEncoding;

/* `folder` is as in store.h, and only read while there are no weights. Fails with an SC_MODEL_ERROR
 * or an SC_DEVICE_ERROR, or without an error if the watch cancels. */
gboolean sc_encoding_run (ScEncoding *encoding, const char *folder, const ScEncodingOrder *order,
                          const ScWatch *watch, ScInsight *insight, GError **error);
void sc_encoding_clear (ScEncoding *encoding);

void sc_insight_clear (ScInsight *insight);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScInsight, sc_insight_clear)
