/* Runs the encoder in the background, once an image. The newest request wins. Any thread may call
 * these functions. */
#pragma once

#include "app/model/encoding.h"

typedef struct ScEmbedder ScEmbedder;

/* `done` is called on the embedder's thread whenever a request has ended, and may be NULL. */
ScEmbedder *sc_embedder_new (void (*done) (gpointer data), gpointer data);
void sc_embedder_free (ScEmbedder *embedder);

/* Forgets the weights and the last request. `folder` is as in store.h. */
void sc_embedder_set_model (ScEmbedder *embedder, const char *folder);

/* The buffers are complete, and as in ScSamImage. This is cheap to repeat. */
void sc_embedder_request (ScEmbedder *embedder, ScImage *image, ScBuffer *planes, ScBuffer *alpha,
                          ScBuffer *to_display);
/* Encodes an image that will be requested soon, once the last request is done. `device` is a CPU.
 * This is cheap to repeat too. */
void sc_embedder_prepare (ScEmbedder *embedder, ScImage *image, ScDevice *device);
/* Waits for the last request to end. Returns FALSE if the watch cancels. */
gboolean sc_embedder_wait (ScEmbedder *embedder, const ScWatch *watch);
/* Without an insight into that image this returns FALSE, and sets an error if its request failed.
 */
gboolean sc_embedder_peek (ScEmbedder *embedder, const ScImage *image, ScInsight *insight,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScEmbedder, sc_embedder_free)
