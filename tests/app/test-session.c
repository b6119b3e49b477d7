#include "app/workspace/session.h"
#include "tests/support/support.h"

static ScSession *
open_session (const ScDevice *device, int width, int height)
{
  g_autoptr (ScDocument) document = sc_test_disc_document (width, height);

  return sc_test_open_session (device, document);
}

static void
assert_equals_fresh_run (ScSession *session, ScDevice *device)
{
  const ScResult *settled = sc_test_settle (session);
  g_autoptr (ScResult) fresh = sc_test_run (device, sc_session_get_document (session));

  g_assert_true (sc_labels_equal (settled->labels, fresh->labels));
  g_assert_true (settled->labels == NULL || settled->energy == fresh->energy);
  g_assert_true (sc_test_scenes_equal (&settled->scene, &fresh->scene));
}

/* Only a run for the screen makes these planes. */
static void
assert_outlines_are_fresh (ScSession *session, ScDevice *device)
{
  const ScScene *scene = &sc_test_settle (session)->scene;
  g_autoptr (ScResult) fresh = sc_test_run_watched (device, sc_session_get_document (session));

  g_assert_true (sc_test_buffers_equal (scene->ids, fresh->scene.ids));
  g_assert_true (sc_test_buffers_equal (scene->id_colors, fresh->scene.id_colors));
  g_assert_true (sc_test_buffers_equal (scene->selected_mask, fresh->scene.selected_mask));
}

/* Returns the most objects that had pixels at once. */
static int
edit_objects (ScDevice *device, int width, int height, int n_edits)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_test_thorough () ? g_test_rand_int () : 11);
  g_autoptr (ScTestSession) session = open_session (device, width, height);
  int most = 0;

  for (int edit = 1; edit <= n_edits; edit++)
    {
      sc_test_edit_objects_at_random (session, rand);
      g_usleep (g_rand_int_range (rand, 0, MIN (width * height / 4, 50000)));
      if (edit % 5 != 0)
        continue;
      assert_equals_fresh_run (session, device);
      if (edit % 15 == 0)
        assert_outlines_are_fresh (session, device);

      const ScLabels *labels = sc_test_settle (session)->labels;
      int count = 0;
      for (guint i = 0; labels != NULL && i < labels->items->len; i++)
        count += sc_labels_at (labels, i)->region != NULL;
      most = MAX (most, count);
    }
  return most;
}

static void
test_object_edits_end_on_cold_labels (ScDevice *device)
{
  g_assert_cmpint (edit_objects (device, 120, 90, 240), >=, 3);
}

/* Past the size from which the CPU shows reduced drafts. */
static void
test_large_edits_end_on_cold_labels (ScDevice *device)
{
  g_assert_cmpint (edit_objects (device, 760, 540, 25), >=, 2);
}

static void
test_any_edits_end_on_cold_result (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_test_thorough () ? g_test_rand_int () : 6);
  g_autoptr (ScTestSession) session = open_session (device, 157, 131);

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
  g_autoptr (ScTestSession) session = open_session (device, 48, 40);
  g_autoptr (GPtrArray) expected =
      g_ptr_array_new_with_free_func ((GDestroyNotify) sc_document_unref);

  g_ptr_array_add (expected, sc_document_ref (sc_session_get_document (session)));
  for (guint edit = 0, at = 0; edit < 300; edit++)
    {
      guint found = 0;

      sc_test_edit_at_random (session, rand);
      if (g_ptr_array_find_with_equal_func (expected, sc_session_get_document (session),
                                            is_same_revision, &found))
        at = found;
      else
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
  g_autoptr (ScTestSession) session = open_session (device, 48, 40);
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
  g_autoptr (ScTestSession) session = open_session (device, 64, 64);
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
  sc_test_add_on_devices ("/session/object-edits-end-on-cold-labels",
                          test_object_edits_end_on_cold_labels);
  sc_test_add_on_devices ("/session/large-edits-end-on-cold-labels",
                          test_large_edits_end_on_cold_labels);
  return g_test_run ();
}
