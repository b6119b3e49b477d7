#include "ui/export/trial.h"

#include "app/export/export-task.h"
#include "app/export/proof.h"
#include "app/workspace/side-task.h"

/* GTK shrinks textures without mipmaps, which looks right down to about a half. */
#define REDUCED_SIDE 1000
#define MOST_TEXT_BYTES 4000

typedef struct
{
  ScDocument *document;
  ScExportSpec spec;
} Order;

static void
free_order (gpointer order)
{
  sc_document_unref (((Order *) order)->document);
  g_free (order);
}

void
sc_trial_free (ScTrial *trial)
{
  g_clear_object (&trial->whole);
  g_clear_object (&trial->reduced);
  g_free (trial->text);
  g_free (trial);
}

static GdkTexture *
new_texture (const ScImage *image)
{
  return gdk_memory_texture_new (image->width, image->height, GDK_MEMORY_R8G8B8A8, image->samples,
                                 (gsize) 4 * image->width);
}

static gpointer
try_in_thread (gpointer session, gpointer data, GCancellable *cancellable, GError **error)
{
  const Order *order = data;
  g_autoptr (GBytes) contents = sc_export_document (
      sc_session_get_runner (session), order->document, &order->spec, NULL, cancellable, error);
  g_auto (ScProof) proof = { 0 };

  if (contents == NULL)
    return NULL;

  ScTrial trial = { g_bytes_get_size (contents) };

  if (sc_export_kind_spec (order->spec.kind)->formats == 0)
    trial.text = g_utf8_make_valid (g_bytes_get_data (contents, NULL),
                                    (gssize) MIN (trial.size, MOST_TEXT_BYTES));
  else if (order->spec.format == SC_FORMAT_SVG)
    {
      trial.whole = gdk_texture_new_from_bytes (contents, NULL);
      g_set_object (&trial.reduced, trial.whole);
    }
  else if (sc_proof_init (&proof, contents, REDUCED_SIDE, NULL))
    {
      trial.whole = new_texture (proof.whole);
      trial.reduced = new_texture (proof.reduced);
    }
  return g_memdup2 (&trial, sizeof trial);
}

void
sc_trial_start (ScSession *session, const ScExportSpec *spec, GCancellable *cancellable,
                GAsyncReadyCallback callback, gpointer data)
{
  static const ScSideTaskKind trying = { try_in_thread, free_order,
                                         (GDestroyNotify) sc_trial_free };
  Order order = { sc_document_ref (sc_session_get_document (session)), *spec };

  sc_side_task_start (&trying, session, g_memdup2 (&order, sizeof order), cancellable, callback,
                      data);
}

ScTrial *
sc_trial_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
