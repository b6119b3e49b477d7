#include "app/workspace/session.h"
#include "tests/support/support.h"

static ScSession *
open_session (const ScDevice *device, int width, int height)
{
  ScSession *session = sc_session_new (sc_device_is_cpu (device) ? SC_DEVICE_CPU : SC_DEVICE_CUDA);
  g_autoptr (ScDocument) document = sc_test_disc_document (width, height);

  sc_renderer_set_settings (sc_session_get_renderer (session),
                            &(ScViewSettings){ .viewport = { 100, 80, 0, 0, 0.4, 1 } });
  sc_session_open (session, document);
  return session;
}

static const ScResult *
settle (ScSession *session)
{
  const ScWorkerStatus *status = sc_session_get_status (session);

  while (!status->settled && status->failure == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpstr (status->failure, ==, NULL);
  return status->result;
}

static void
assert_equals_fresh_run (ScSession *session, ScDevice *device)
{
  const ScResult *settled = settle (session);
  g_autoptr (ScResult) fresh = sc_test_run (device, sc_session_get_document (session));

  g_assert_true (sc_test_scenes_equal (&settled->scene, &fresh->scene));
}

static void
test_any_edits_end_on_cold_result (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (6);
  g_autoptr (ScSession) session = open_session (device, 157, 131);

  for (int edit = 1; edit <= 400; edit++)
    {
      sc_test_edit_at_random (session, rand);
      g_usleep (g_rand_int_range (rand, 0, 5000));
      if (edit % 8 == 0)
        assert_equals_fresh_run (session, device);
      if (edit % 50 == 0)
        {
          g_autoptr (ScDocument) other = sc_test_disc_document (100 + edit / 4, 97);
          sc_session_open (session, other);
        }
    }
  /* The session closes in mid-solve. */
  sc_session_set_param (session, SC_PARAM_SMOOTHNESS, 7);
}

static gboolean
is_same_revision (gconstpointer one, gconstpointer other)
{
  return ((const ScDocument *) one)->revision == ((const ScDocument *) other)->revision;
}

static void
test_undo_retraces_every_edit (void)
{
  g_autoptr (ScDevice) device = sc_device_open_cpu (1);
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  g_autoptr (ScSession) session = open_session (device, 48, 40);
  g_autoptr (GPtrArray) expected =
      g_ptr_array_new_with_free_func ((GDestroyNotify) sc_document_unref);

  g_ptr_array_add (expected, sc_document_ref (sc_session_get_document (session)));
  for (guint edit = 0, at = 0; edit < 300; edit++)
    {
      sc_test_edit_at_random (session, rand);
      if (!g_ptr_array_find_with_equal_func (expected, sc_session_get_document (session),
                                             is_same_revision, &at))
        {
          g_ptr_array_set_size (expected, (int) ++at);
          g_ptr_array_add (expected, sc_document_ref (sc_session_get_document (session)));
        }
      g_assert_true (sc_session_can_travel (session, -(int) at)
                     && !sc_session_can_travel (session, -(int) at - 1));
    }
  while (sc_session_can_travel (session, 1))
    sc_session_travel (session, 1);
  for (guint i = expected->len; i > 0; i--, sc_session_travel (session, -1))
    g_assert_true (is_same_revision (sc_session_get_document (session), expected->pdata[i - 1]));
}

static void
test_timestep_follows_lambda (void)
{
  g_autoptr (ScDevice) device = sc_device_open_cpu (1);
  g_autoptr (ScSession) session = open_session (device, 48, 40);
  ScParam lambda = sc_param_find ("diffusion-lambda"),
          timestep = sc_param_find ("diffusion-timestep");

  sc_session_set_param (session, SC_PARAM_METHOD, SC_DENOISE_DIFFUSION);
  sc_session_set_param (session, lambda, 0.125);

  ScParams resolved = sc_session_resolve_params (session);

  g_assert_cmpfloat (sc_param_from_position (&resolved, timestep, 1), ==, 0.9);
  sc_session_set_param (session, timestep, 0.9);
  sc_session_set_param (session, lambda, 1);
  g_assert_cmpfloat_with_epsilon (sc_session_resolve_params (session).value[timestep], 0.2, 1e-9);
}

static void
test_memory_stays_flat (ScDevice *device)
{
  g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, NULL);
  g_autoptr (ScDocument) start = sc_test_disc_document (64, 48);
  gsize early = 0;

  sc_take_peak_bytes ();

  start->params.value[SC_PARAM_DENOISE] = start->params.value[SC_PARAM_COLORS] = TRUE;
  for (int edit = 1; edit <= 1000; edit++)
    {
      ScDab dab = { edit * 7 % 64, edit * 11 % 48, 3 };
      g_autoptr (ScDocument) edited = sc_test_add_stroke (start, 1 + edit % 2, dab, dab);

      edited->params.value[SC_PARAM_K] = 2 + edit % 5;
      edited->params.value[sc_param_find ("tv-steps")] = 1 + edit / 10 % 3;
      sc_result_unref (sc_pipeline_run (pipeline, edited, NULL, NULL, NULL));
      early = edit == 100 ? sc_take_peak_bytes () : early;
    }
  g_assert_cmpuint (sc_take_peak_bytes (), <=, early + early / 20);
}

static void
test_gesture_is_one_step (void)
{
  g_autoptr (ScDevice) device = sc_device_open_cpu (1);
  g_autoptr (ScSession) session = open_session (device, 64, 64);
  const ScDocument *first = sc_session_get_document (session);

  sc_session_begin_gesture (session);
  for (int i = 2; i <= 9; i++)
    sc_session_set_param (session, SC_PARAM_SMOOTHNESS, i);
  sc_session_end_gesture (session);
  sc_session_set_param (session, SC_PARAM_SMOOTHNESS, 9);

  sc_session_travel (session, -1);
  g_assert_true (sc_session_get_document (session) == first);
  g_assert_false (sc_session_can_travel (session, -1));
  sc_session_travel (session, 1);
  g_assert_cmpfloat (sc_session_get_document (session)->params.value[SC_PARAM_SMOOTHNESS], ==, 9);

  sc_session_travel (session, -1);
  sc_session_set_param (session, SC_PARAM_LOCALITY, 2);
  g_assert_false (sc_session_can_travel (session, 1));
}

typedef struct
{
  int draft_mask_width;
  double progress;
} Seen;

static gboolean
note_progress (double fraction, gpointer data)
{
  static GMutex lock;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  Seen *seen = data;

  seen->progress = MAX (seen->progress, fraction);
  return TRUE;
}

static void
note_draft (ScResult *draft, gpointer data)
{
  g_assert_true (draft->draft);
  if (draft->scene.mask != NULL && ((Seen *) data)->draft_mask_width == 0)
    ((Seen *) data)->draft_mask_width = draft->scene.mask->width;
}

static void
test_cpu_shows_draft_first (void)
{
  g_autoptr (ScDevice) device = sc_device_open_cpu (2);
  g_autoptr (ScDevice) single = sc_device_open_cpu (1);
  g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, NULL);
  g_autoptr (ScDocument) document = sc_test_disc_document (900, 600);
  Seen seen = { 0 };
  g_autoptr (ScResult) result = sc_pipeline_run (
      pipeline, document, NULL, &(ScAudience){ { note_progress, &seen }, note_draft }, NULL);
  g_autoptr (ScResult) unwatched = sc_test_run (single, document);

  g_assert_cmpint (seen.draft_mask_width, ==, SC_COARSE_SIDE);
  g_assert_cmpfloat (seen.progress, >, 0.5);
  g_assert_false (result->draft);
  g_assert_true (sc_test_buffers_equal (result->scene.mask, unwatched->scene.mask));
}

static void
test_every_allocation_may_fail (ScDevice *device)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (1);
  gboolean fell_back = TRUE;
  int nth = 0;

  while (fell_back)
    {
      g_autofree char *fault = g_strdup_printf ("%d", ++nth);
      g_setenv ("SEEDCUT_FAULT", fault, TRUE);

      g_autoptr (ScSession) session = open_session (device, 80, 60);
      const ScWorkerStatus *status = sc_session_get_status (session);

      sc_session_set_param (session, sc_param_find ("tv-steps"), 2);
      sc_session_set_param (session, SC_PARAM_DENOISE, TRUE);
      sc_session_set_param (session, SC_PARAM_COLORS, TRUE);
      settle (session);
      fell_back = status->runner.failures > 0;
      g_assert_true (!fell_back || sc_device_is_cpu (device)
                     || strstr (status->runner.fallback, "Not enough memory") != NULL);
      g_assert_true (!fell_back || sc_device_is_cpu (sc_result_get_device (status->result)));
      assert_equals_fresh_run (session, fell_back ? cpu : device);
    }
  g_unsetenv ("SEEDCUT_FAULT");
  g_assert_cmpint (nth, >, 20);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/session/gesture-is-one-step", test_gesture_is_one_step);
  g_test_add_func ("/session/undo-retraces-every-edit", test_undo_retraces_every_edit);
  g_test_add_func ("/session/timestep-follows-lambda", test_timestep_follows_lambda);
  sc_test_add_on_devices ("/session/memory-stays-flat", test_memory_stays_flat);
  g_test_add_func ("/session/cpu-shows-draft-first", test_cpu_shows_draft_first);
  sc_test_add_on_devices ("/session/any-edits-end-on-cold-result",
                          test_any_edits_end_on_cold_result);
  sc_test_add_on_devices ("/session/every-allocation-may-fail", test_every_allocation_may_fail);
  return g_test_run ();
}
