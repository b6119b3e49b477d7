/* From an image to its embedding: out of the cache, or through the encoder. */
#pragma once

#include "app/document/image.h"
#include "gpu/sam/encoder.h"

typedef struct
{
  ScImage *image;
  ScBuffer *planes, *alpha, *to_display; /* as in ScSamImage */
} ScEncodingOrder;

/* What is kept for the next image. It starts zeroed, and serves one thread at a time. */
typedef struct
{
  ScSamWeights *weights;

  /*< private >*/
  char *model_key;
  ScDevice *device; /* a queue of its own beside the planes' */
  ScSamEncoder *encoder;
} ScEncoding;

/* `folder` is as in store.h, and only read while there are no weights. Fails with an SC_MODEL_ERROR
 * or an SC_DEVICE_ERROR, or without an error if the watch cancels. */
ScSamEmbedding *sc_encoding_run (ScEncoding *encoding, const char *folder,
                                 const ScEncodingOrder *order, const ScWatch *watch,
                                 GError **error);
void sc_encoding_clear (ScEncoding *encoding);
