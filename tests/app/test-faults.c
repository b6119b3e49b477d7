/* Whichever buffer a device fails at, the work goes on and ends on the right result. */

#include "tests/support/support.h"

/* Returns whether the fault came about. */
typedef gboolean (*Trial) (ScSession *session, ScDevice *device);

static ScDocument *
new_document (void)
{
  g_autoptr (ScDocument) one = sc_test_disc_document (80, 60);

  sc_document_add_object (one, 0, NULL);

  ScDocument *two =
      sc_test_add_stroke (one, SC_SEED_OBJECT, (ScDab){ 40, 20, 3 }, (ScDab){ 44, 20, 3 });
  sc_document_set_param (two, sc_param_find ("tv-steps"), 2);
  sc_document_set_param (two, SC_PARAM_DENOISE, TRUE);
  sc_document_set_param (two, SC_PARAM_COLORS, TRUE);
  return two;
}

static void
assert_no_failure_is_shown (ScSession *session)
{
  g_assert_cmpstr (sc_session_get_status (session)->failure, ==, NULL);
}

static gboolean
has_fallen_back (ScSession *session, const ScDevice *device)
{
  ScRunnerStatus status = { 0 };

  sc_runner_get_status (sc_session_get_runner (session), &status);
  g_assert_cmpuint (status.failures, <=, 1);
  if (status.failures > 0 && !sc_device_is_cpu (device))
    g_assert_nonnull (strstr (status.fallback, "Not enough memory"));
  sc_runner_status_clear (&status);
  return status.failures > 0;
}

/* Returns how many buffers could fail. */
static int
try_each_buffer (ScDevice *device, const char *prefix, Trial trial)
{
  g_autoptr (ScDocument) document = new_document ();

  for (int nth = 1;; nth++)
    {
      g_autofree char *fault = g_strdup_printf ("%s%d", prefix, nth);
      g_setenv ("SEEDCUT_FAULT", fault, TRUE);

      ScSession *session = sc_test_open_session (device, document);
      g_signal_connect (session, "status-changed", G_CALLBACK (assert_no_failure_is_shown), NULL);

      gboolean has_failed = trial (session, device);
      sc_test_close_session (session);
      g_unsetenv ("SEEDCUT_FAULT");
      if (!has_failed)
        return nth - 1;
    }
}

static ScResult *
run_where_it_ended (ScSession *session, ScDevice *device)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (1);

  return sc_test_run_watched (has_fallen_back (session, device) ? cpu : device,
                              sc_session_get_document (session));
}

static gboolean
try_chain (ScSession *session, ScDevice *device)
{
  const ScResult *result = sc_test_settle (session);
  g_autoptr (ScResult) expected = run_where_it_ended (session, device);

  g_assert_true (sc_result_get_device (result)->backend
                 == sc_result_get_device (expected)->backend);
  g_assert_true (sc_labels_equal (result->labels, expected->labels));
  g_assert_true (sc_test_scenes_equal (&result->scene, &expected->scene));
  return has_fallen_back (session, device);
}

static void
test_chain (ScDevice *device)
{
  g_assert_cmpint (try_each_buffer (device, "", try_chain), >, 20);
}

static ScFrame *
await_final_frame (ScSession *session)
{
  for (;; g_main_context_iteration (NULL, TRUE))
    {
      g_autoptr (ScFrame) frame = sc_renderer_take_frame (sc_session_get_renderer (session));

      if (frame != NULL && !frame->draft)
        return g_steal_pointer (&frame);
    }
}

static gboolean
try_view (ScSession *session, ScDevice *device)
{
  sc_renderer_set_copy_to_host (sc_session_get_renderer (session), TRUE);

  g_autoptr (ScFrame) frame = await_final_frame (session);
  g_autoptr (ScResult) result = run_where_it_ended (session, device);
  ScView *view = sc_view_new (sc_result_get_device (result));
  g_autoptr (ScBuffer) expected = sc_view_compose (view, &result->scene, &frame->settings);
  g_autofree guint8 *pixels = sc_buffer_download (expected);

  sc_view_free (view);
  /* The old device may have made this frame after its view failed on a draft. */
  if (frame->host_pixels != NULL && frame->pixels->device->backend == expected->device->backend)
    g_assert_cmpmem (g_bytes_get_data (frame->host_pixels, NULL), frame->pixels->size, pixels,
                     expected->size);
  sc_test_settle (session);
  return has_fallen_back (session, device);
}

static void
test_view (ScDevice *device)
{
  g_assert_cmpint (try_each_buffer (device, "view:", try_view), >, 3);
}

static void
keep_result (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

static GBytes *
export_picture (ScSession *session, GCancellable *cancellable, GError **error)
{
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_RESULT);
  g_autoptr (GAsyncResult) result = NULL;

  sc_session_export_async (session, &spec, NULL, FALSE, cancellable, keep_result, &result);
  g_cancellable_cancel (cancellable);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  return sc_session_export_finish (session, result, error);
}

static gboolean
try_export (ScSession *session, ScDevice *device)
{
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_RESULT);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = export_picture (session, NULL, &error);
  g_autoptr (ScResult) result = run_where_it_ended (session, device);
  g_autoptr (GBytes) expected = sc_export_encode (result, &spec, NULL);

  g_assert_no_error (error);
  g_assert_true (g_bytes_equal (contents, expected));
  sc_test_settle (session);
  return has_fallen_back (session, device);
}

static void
test_export (ScDevice *device)
{
  g_assert_cmpint (try_each_buffer (device, "export:", try_export), >, 0);
}

/* Copying to the clipboard is such an export. */
static void
test_export_can_be_cancelled (ScDevice *device)
{
  g_autoptr (ScDocument) document = new_document ();
  ScSession *session = sc_test_open_session (device, document);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (export_picture (session, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_false (try_export (session, device));
  sc_test_close_session (session);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/faults/chain", test_chain);
  sc_test_add_on_devices ("/faults/view", test_view);
  sc_test_add_on_devices ("/faults/export", test_export);
  sc_test_add_on_devices ("/faults/export-can-be-cancelled", test_export_can_be_cancelled);
  return g_test_run ();
}
