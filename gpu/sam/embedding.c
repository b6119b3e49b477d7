#include "config.h"

#include "gpu/sam/embedding.h"

#include <glib/gi18n-lib.h>

#include "gpu/sam/levels.h"
#include "gpu/sam/weights.h"

struct ScSamEmbedding
{
  GBytes *halves;
};

GBytes *
sc_sam_embedding_to_bytes (const ScSamEmbedding *embedding)
{
  return g_bytes_ref (embedding->halves);
}

ScSamEmbedding *
sc_sam_embedding_new_from_bytes (GBytes *bytes, GError **error)
{
  gsize size = 0;
  const void *data = g_bytes_get_data (bytes, &size);

  if (size != sc_sam_level_offset (SC_SAM_LEVELS) * sizeof (ScHalf))
    {
      g_set_error_literal (error, SC_SAM_ERROR, SC_SAM_ERROR_INVALID,
                           _ ("The stored embedding has the wrong size"));
      return NULL;
    }

  ScSamEmbedding *embedding = g_atomic_rc_box_new (ScSamEmbedding);
  embedding->halves =
      (guintptr) data % sizeof (ScHalf) == 0 ? g_bytes_ref (bytes) : g_bytes_new (data, size);
  return embedding;
}

ScSamEmbedding *
sc_sam_embedding_ref (ScSamEmbedding *embedding)
{
  return g_atomic_rc_box_acquire (embedding);
}

static void
clear_embedding (gpointer embedding)
{
  g_bytes_unref (((ScSamEmbedding *) embedding)->halves);
}

void
sc_sam_embedding_unref (ScSamEmbedding *embedding)
{
  g_atomic_rc_box_release_full (embedding, clear_embedding);
}
