/* What the encoder has seen in an image. It is immutable and lives on the host, in half precision,
 * so any thread and any device can use it. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct ScSamEmbedding ScSamEmbedding;

/* Neither copies, and nothing is lost. The bytes are 8 MiB. */
GBytes *sc_sam_embedding_to_bytes (const ScSamEmbedding *embedding);
ScSamEmbedding *sc_sam_embedding_new_from_bytes (GBytes *bytes, GError **error);

ScSamEmbedding *sc_sam_embedding_ref (ScSamEmbedding *embedding);
void sc_sam_embedding_unref (ScSamEmbedding *embedding);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScSamEmbedding, sc_sam_embedding_unref)

G_END_DECLS
