/* Whichever buffer a device fails at, the work goes on and ends on the right result. */

#include "app/workspace/session-tasks.h"
#include "tests/support/support.h"

typedef struct
{
  ScResult *on_device, *on_cpu;
} Expected;

typedef void (*Trial) (ScSession *session, const Expected *expected);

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
has_fallen_back (ScSession *session, const Expected *expected)
{
  ScRunnerStatus status = { 0 };

  sc_runner_get_status (sc_session_get_runner (session), &status);
  g_assert_cmpuint (status.failures, <=, 1);
  if (status.failures > 0 && !sc_device_is_cpu (sc_result_get_device (expected->on_device)))
    g_assert_nonnull (strstr (status.fallback, "Not enough memory"));
  sc_runner_status_clear (&status);
  return status.failures > 0;
}

/* Returns how many buffers could fail. */
static int
try_each_buffer (ScDevice *device, const char *prefix, Trial trial)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (1);
  g_autoptr (ScDocument) document = new_document ();
  g_autoptr (ScResult) on_device = sc_test_run_watched (device, document);
  g_autoptr (ScResult) on_cpu = sc_test_run_watched (cpu, document);
  Expected expected = { on_device, on_cpu };

  for (int nth = 1;; nth++)
    {
      g_autofree char *fault = g_strdup_printf ("%s%d", prefix, nth);
      g_setenv ("SEEDCUT_FAULT", fault, TRUE);

      ScSession *session = sc_test_open_session (device, document);
      g_signal_connect (session, "status-changed", G_CALLBACK (assert_no_failure_is_shown), NULL);
      trial (session, &expected);
      sc_test_settle (session);

      gboolean has_failed = has_fallen_back (session, &expected);
      sc_test_close_session (session);
      g_unsetenv ("SEEDCUT_FAULT");
      if (!has_failed)
        return nth - 1;
    }
}

static const ScResult *
where_it_ended (ScSession *session, const Expected *expected)
{
  return has_fallen_back (session, expected) ? expected->on_cpu : expected->on_device;
}

static void
try_chain (ScSession *session, const Expected *expected)
{
  const ScResult *result = sc_test_settle (session), *wanted = where_it_ended (session, expected);

  g_assert_true (sc_result_get_device (result)->backend == sc_result_get_device (wanted)->backend);
  g_assert_true (sc_labels_equal (result->labels, wanted->labels));
  g_assert_true (sc_test_scenes_equal (&result->scene, &wanted->scene));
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

/* A view that fails on a draft may still show the same device's final result. */
static void
try_view (ScSession *session, const Expected *expected)
{
  g_autoptr (ScFrame) frame = await_final_frame (session);
  const ScResult *wanted =
      sc_device_is_cpu (frame->pixels->device) ? expected->on_cpu : expected->on_device;
  ScView *view = sc_view_new (sc_result_get_device (wanted));
  g_autoptr (ScBuffer) pixels = sc_view_compose (view, &wanted->scene, &frame->settings);
  g_autoptr (ScDevice) reader = sc_device_new (&frame->pixels->device->info, SC_PRIORITY_NORMAL);
  g_autofree guint8 *right = sc_buffer_download (pixels), *shown = g_malloc (frame->pixels->size);

  sc_view_free (view);
  sc_device_download (reader, shown, frame->pixels->data, frame->pixels->size);
  g_assert_cmpmem (shown, frame->pixels->size, right, pixels->size);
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

static void
try_export (ScSession *session, const Expected *expected)
{
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_RESULT);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = export_picture (session, NULL, &error);
  g_autoptr (GBytes) wanted = sc_export_encode (where_it_ended (session, expected), &spec, NULL);

  g_assert_no_error (error);
  g_assert_true (g_bytes_equal (contents, wanted));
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

  g_autoptr (GBytes) next = export_picture (session, NULL, NULL);
  g_assert_nonnull (next);
  sc_test_close_session (session);
}

static void
note_thread (gpointer thread, GObject *session G_GNUC_UNUSED)
{
  *(GThread **) thread = g_thread_self ();
}

/* A window may close while its cancelled export is still at work. */
static void
test_session_ends_on_its_own_thread (ScDevice *device)
{
  g_autoptr (ScDocument) document = sc_test_disc_document (400, 300);
  ScSession *session = sc_test_open_session (device, document);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  GThread *ended_on = NULL;

  g_object_weak_ref (G_OBJECT (session), note_thread, &ended_on);
  g_assert_null (export_picture (session, cancellable, NULL));
  sc_test_close_session (session);
  g_assert_true (ended_on == g_thread_self ());
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/faults/chain", test_chain);
  sc_test_add_on_devices ("/faults/view", test_view);
  sc_test_add_on_devices ("/faults/export", test_export);
  sc_test_add_on_devices ("/faults/export-can-be-cancelled", test_export_can_be_cancelled);
  sc_test_add_on_devices ("/faults/session-ends-on-its-own-thread",
                          test_session_ends_on_its_own_thread);
  return g_test_run ();
}
