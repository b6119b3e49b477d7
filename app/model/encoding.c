#include "config.h"

#include "app/model/encoding.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "app/model/cache.h"
#include "app/model/safetensors.h"
#include "app/model/store.h"

static gboolean
load_weights (ScEncoding *encoding, const char *folder, GError **error)
{
  g_autofree char *path = sc_model_path (folder), *shown = g_filename_display_name (path);
  g_autoptr (GBytes) bytes = sc_model_map (folder, error);
  g_autoptr (GError) problem = NULL;
  GStatBuf status = { 0 };

  if (bytes == NULL)
    return FALSE;

  g_autoptr (GHashTable) tensors = sc_safetensors_read (bytes, &problem);
  encoding->weights = tensors != NULL ? sc_sam_weights_new (tensors, &problem) : NULL;
  if (encoding->weights == NULL)
    {
      g_set_error (error, SC_MODEL_ERROR, SC_MODEL_ERROR_DAMAGED, _ ("%s cannot be used: %s"),
                   shown, problem->message);
      return FALSE;
    }

  /* Hashing the weights would take longer than a cached embedding saves. */
  g_stat (path, &status);
  encoding->model_key =
      g_strdup_printf (SC_VERSION " %lu %ld %ld.%ld", (gulong) status.st_ino, (long) status.st_size,
                       (long) status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
  return TRUE;
}

static char *
make_key (const ScEncoding *encoding, const ScImage *image)
{
  const ScSampleFormat *format = &image->format;
  g_autofree char *samples = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, image->samples);
  g_autofree char *profile = image->profile != NULL
                                 ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, image->profile)
                                 : g_strdup ("sRGB");

  return g_strdup_printf ("%s %dx%d %d %d %d %a %a %s %s", encoding->model_key, image->width,
                          image->height, format->type, format->colors, format->has_alpha,
                          format->black, format->white, samples, profile);
}

static void
close_encoder (ScEncoding *encoding)
{
  g_clear_pointer (&encoding->encoder, sc_sam_encoder_free);
  g_clear_pointer (&encoding->device, sc_device_unref);
}

static ScSamEmbedding *
encode (ScEncoding *encoding, const ScEncodingOrder *order, const ScWatch *watch, GError **error)
{
  const ScDevice *beside = order->planes->device;

  if (encoding->device != NULL && encoding->device->backend != beside->backend)
    close_encoder (encoding);
  if (encoding->device == NULL)
    {
      encoding->device = sc_device_new (&beside->info, SC_PRIORITY_NORMAL);
      encoding->encoder = sc_sam_encoder_new (encoding->device, encoding->weights);
    }

  g_autoptr (ScSamEmbedding) embedding = sc_sam_encode (
      encoding->encoder, &(ScSamImage){ order->planes, order->alpha, order->to_display }, watch);
  if (!sc_device_finish (encoding->device, error))
    {
      close_encoder (encoding);
      return NULL;
    }
  sc_device_trim (encoding->device);
  return g_steal_pointer (&embedding);
}

static ScSamEmbedding *
find_embedding (ScEncoding *encoding, const ScEncodingOrder *order, const ScWatch *watch,
                GError **error)
{
  /* A GPU encodes an image sooner than the cache's key is made. */
  if (!sc_device_is_cpu (order->planes->device) && sc_sam_runs_on (order->planes->device, NULL))
    return encode (encoding, order, watch, error);
  if (order->embedding != NULL)
    return sc_sam_embedding_ref (order->embedding);

  g_autofree char *key = make_key (encoding, order->image);
  g_autoptr (GBytes) cached = sc_cache_load (sc_embedding_cache (), key);
  ScSamEmbedding *embedding =
      cached != NULL ? sc_sam_embedding_new_from_bytes (cached, NULL) : NULL;

  if (embedding == NULL && (embedding = encode (encoding, order, watch, error)) != NULL)
    {
      g_autoptr (GBytes) bytes = sc_sam_embedding_to_bytes (embedding);

      /* A cache that cannot be written only costs time. */
      sc_cache_store (sc_embedding_cache (), key, bytes, NULL);
    }
  return embedding;
}

static gboolean
prepare_adviser (ScEncoding *encoding, const ScDevice *beside, ScSamEmbedding *embedding,
                 GError **error)
{
  if (encoding->adviser != NULL && !sc_shared_adviser_suits (encoding->adviser, beside))
    g_clear_pointer (&encoding->adviser, sc_shared_adviser_unref);
  if (encoding->adviser == NULL)
    encoding->adviser = sc_shared_adviser_new (beside, encoding->weights);
  sc_sam_adviser_rehearse (sc_shared_adviser_borrow (encoding->adviser), embedding);
  return sc_shared_adviser_return (encoding->adviser, error);
}

gboolean
sc_encoding_run (ScEncoding *encoding, const char *folder, const ScEncodingOrder *order,
                 const ScWatch *watch, ScInsight *insight, GError **error)
{
  if (encoding->weights == NULL && !load_weights (encoding, folder, error))
    return FALSE;

  g_autoptr (ScSamEmbedding) embedding = find_embedding (encoding, order, watch, error);
  if (embedding == NULL || !prepare_adviser (encoding, order->planes->device, embedding, error))
    return FALSE;
  *insight = (ScInsight){ sc_shared_adviser_ref (encoding->adviser), g_steal_pointer (&embedding) };
  return TRUE;
}

void
sc_encoding_clear (ScEncoding *encoding)
{
  g_clear_pointer (&encoding->adviser, sc_shared_adviser_unref);
  close_encoder (encoding);
  g_clear_pointer (&encoding->weights, sc_sam_weights_free);
  g_clear_pointer (&encoding->model_key, g_free);
}

void
sc_insight_clear (ScInsight *insight)
{
  g_clear_pointer (&insight->adviser, sc_shared_adviser_unref);
  g_clear_pointer (&insight->embedding, sc_sam_embedding_unref);
}
