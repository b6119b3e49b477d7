/* The network in the chain: before its encoder is done, without it, and through edits. */
#include "app/model/store.h"
#include "tests/support/support.h"

static gboolean
skips_without_model (void)
{
  gboolean skips = !sc_model_is_installed (NULL);

  if (skips)
    g_test_skip ("skipped: SEEDCUT_MODEL_DIR is not set, or its file is missing");
  return skips;
}

static ScDocument *
with_network (const ScDocument *document)
{
  ScDocument *copy = sc_document_copy (document);

  sc_document_set_param_for_all (copy, SC_PARAM_GUIDE, SC_GUIDE_SAM);
  return copy;
}

/* Holds up the embedder's thread after a request. */
typedef struct
{
  GAsyncQueue *arrivals;
  GMutex bar;
} Gate;

static void
pass_gate (gpointer data)
{
  Gate *gate = data;

  g_async_queue_push (gate->arrivals, gate);
  g_mutex_lock (&gate->bar);
  g_mutex_unlock (&gate->bar);
}

/* Returns the result of a watched run once the encoder has ended with the model in `folder`. */
static ScResult *
run_before_and_after_encoder (ScDevice *device, ScDocument *by_colors, const char *folder)
{
  Gate gate = { g_async_queue_new () };
  g_autoptr (ScDocument) document = with_network (by_colors);
  g_autoptr (ScResult) expected = sc_test_run (device, by_colors);
  ScEmbedder *embedder = sc_embedder_new (pass_gate, &gate);
  ScPipeline *pipeline = sc_pipeline_new (device, embedder);

  g_mutex_lock (&gate.bar);
  sc_embedder_set_model (embedder, g_get_home_dir ());
  sc_embedder_request (embedder, document->image, expected->scene.source, NULL, NULL);
  g_async_queue_pop (gate.arrivals);
  sc_embedder_set_model (embedder, folder);

  g_autoptr (ScResult) draft = sc_pipeline_run (pipeline, document, NULL, &sc_test_audience, NULL);
  g_assert_true (draft->draft && draft->awaits_encoder && draft->cut_is_current);
  g_assert_true (sc_test_buffers_equal (draft->scene.mask, expected->scene.mask));
  g_mutex_unlock (&gate.bar);
  g_async_queue_pop (gate.arrivals);

  ScResult *result = sc_pipeline_run (pipeline, document, NULL, &sc_test_audience, NULL);
  g_assert_false (result->draft);
  sc_pipeline_free (pipeline);
  sc_embedder_free (embedder);
  g_async_queue_unref (gate.arrivals);
  return result;
}

static void
test_colors_stand_in_for_a_missing_model (ScDevice *device)
{
  g_autoptr (ScDocument) document = sc_test_disc_document (160, 120);
  g_autoptr (ScResult) expected = sc_test_run (device, document);
  g_autoptr (ScResult) result = run_before_and_after_encoder (device, document, g_get_home_dir ());

  g_assert_error (result->model_problem, SC_MODEL_ERROR, SC_MODEL_ERROR_MISSING);
  g_assert_true (sc_labels_equal (result->labels, expected->labels));
}

/* At locality 0 the colors also take a look-alike in the corner, which the network leaves. */
static void
test_colors_draft_until_the_encoder_is_done (ScDevice *device)
{
  if (skips_without_model ())
    return;

  g_autoptr (ScDocument) document = sc_test_disc_document (160, 120);
  guint8 *samples = (guint8 *) g_bytes_get_data (document->image->samples, NULL);

  for (int y = 0; y < 12; y++)
    memcpy (samples + 3 * sc_index (4, 104 + y, 160), samples + 3 * sc_index (74, 54 + y, 160), 36);
  sc_document_set_param (document, SC_PARAM_LOCALITY, 0);

  g_autoptr (ScResult) by_colors = sc_test_run (device, document);
  g_autoptr (ScResult) result = run_before_and_after_encoder (device, document, NULL);

  g_assert_no_error (result->model_problem);
  g_assert_false (sc_document_lacks_advice (result->document));
  g_assert_cmpint (sc_labels_find (by_colors->labels, 10, 110), ==, 1);
  g_assert_cmpint (sc_labels_find (result->labels, 10, 110), ==, 0);
  g_assert_cmpfloat_with_epsilon ((double) sc_labels_get_region (result->labels, 1)->area,
                                  G_PI * 36 * 36, 100);
}

static ScDocument *
without_advice (const ScDocument *document)
{
  ScDocument *copy = sc_document_copy (document);

  for (guint i = 0; i < copy->objects->len; i++)
    sc_object_edit_prompts (sc_document_edit_object (copy, sc_document_object_at (copy, i)->id));
  return copy;
}

static void
test_edits_end_on_cold_labels (ScDevice *device)
{
  if (skips_without_model ())
    return;

  g_autoptr (GRand) rand = g_rand_new_with_seed (g_test_thorough () ? g_test_rand_int () : 3);
  g_autoptr (ScDocument) by_colors = sc_test_disc_document (160, 120);
  g_autoptr (ScDocument) start = with_network (by_colors);
  ScSession *session = sc_test_open_session (device, start);
  ScEmbedder *embedder = sc_runner_get_embedder (sc_session_get_runner (session));
  int n_advised = 0;

  sc_session_use_model (session, NULL);
  for (int edit = 1; edit <= 30; edit++)
    {
      sc_test_edit_objects_at_random (session, rand);
      if (edit % 6 != 0)
        continue;

      const ScResult *settled = sc_test_settle (session);
      g_autoptr (ScDocument) cold = without_advice (settled->document);
      n_advised += sc_document_lacks_advice (cold);

      g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, embedder);
      g_autoptr (ScResult) fresh = sc_pipeline_run (pipeline, cold, NULL, NULL, NULL);
      g_assert_no_error (settled->model_problem);
      g_assert_true (sc_labels_equal (settled->labels, fresh->labels));
    }
  sc_test_close_session (session);
  g_assert_true (n_advised >= 3 || g_test_thorough ());
}

static const ScAdvice *
settle_advice (ScSession *session)
{
  return sc_prompts_get_advice (
      sc_document_get_selected (sc_test_settle (session)->document)->prompts);
}

static void
test_corrections_build_on_the_advice (ScDevice *device)
{
  if (skips_without_model ())
    return;

  g_autoptr (ScDocument) by_colors = sc_test_disc_document (160, 120);
  g_autoptr (ScDocument) start = with_network (by_colors);
  ScSession *session = sc_test_open_session (device, start);
  const size_t half = sizeof (ScAdvice){ 0 }.levels / 2;

  sc_session_use_model (session, NULL);
  sc_session_add_dab (session, SC_SEED_OBJECT, (ScDab){ 80, 60, 1 });

  const ScAdvice *first = settle_advice (session);

  sc_session_add_dab (session, SC_SEED_OBJECT, (ScDab){ 70, 45, 5 });
  g_assert_cmpmem (settle_advice (session), sizeof *first, first, sizeof *first);

  sc_session_add_dab (session, SC_SEED_BACKGROUND, (ScDab){ 80, 88, 9 });
  const ScAdvice *corrected = settle_advice (session);
  g_assert_true (memcmp (corrected->levels + half, first->levels + half, half) != 0);
  for (size_t i = 0; i < 2 * half; i++)
    g_assert_cmpint (corrected->levels[i], <=, first->levels[i]);

  sc_session_add_dab (session, SC_SEED_NONE, (ScDab){ 80, 88, 15 });
  g_assert_cmpmem (settle_advice (session), sizeof *first, first, sizeof *first);
  sc_test_close_session (session);
}

typedef struct
{
  ScRunner *runner;
  gboolean is_changed;
} ModelChange;

static gboolean
change_model_once (double fraction G_GNUC_UNUSED, gpointer data)
{
  ModelChange *change = data;

  if (g_atomic_int_compare_and_exchange (&change->is_changed, FALSE, TRUE))
    sc_embedder_set_model (sc_runner_get_embedder (change->runner), g_get_home_dir ());
  return TRUE;
}

static void
test_a_change_of_model_leaves_no_draft (void)
{
  g_autoptr (ScDocument) by_colors = sc_test_disc_document (160, 100);
  g_autoptr (ScDocument) document = with_network (by_colors);
  ModelChange change = { sc_runner_new (&(ScRunnerOptions){ SC_DEVICE_CPU }) };
  ScAudience audience = { .watch = { change_model_once, &change } };
  g_autoptr (ScResult) result =
      sc_runner_run (change.runner, &(ScRunnerJob){ document, SC_WHOLE_CHAIN, &audience }, NULL);

  g_assert_true (change.is_changed);
  g_assert_false (result->draft);
  g_assert_nonnull (result->model_problem);
  sc_runner_free (change.runner);
}

/* As a project brings them: logits of the disc, with a wavy outline that is off by up to one. */
static ScDocument *
with_rough_advice (int side)
{
  g_autoptr (ScDocument) by_colors = sc_test_disc_document (side, side);
  g_autofree ScAdvice *advice = g_new0 (ScAdvice, 1);
  ScDocument *document = with_network (by_colors);

  for (int y = 0; y < SC_ADVICE_SIDE; y++)
    for (int x = 0; x < SC_ADVICE_SIDE; x++)
      {
        double across = x + 0.5 - SC_ADVICE_SIDE / 2.0, down = y + 0.5 - SC_ADVICE_SIDE / 2.0;
        double depth =
            0.3 * SC_ADVICE_SIDE - hypot (across, down) + sin (20 * atan2 (down, across));

        advice->levels[sc_index (x, y, SC_ADVICE_SIDE)] =
            (guint8) CLAMP (SC_ADVICE_ZERO + 2 * SC_ADVICE_ONE * depth, 0, 255);
      }
  sc_prompts_keep_advice (sc_test_edit_prompts (document), advice);
  return document;
}

/* The logits alone have 2 / pi of a logit wrong all along the outline, which is 4,900 pixels. */
static void
test_the_cut_wins_back_the_outline (ScDevice *device)
{
  const int side = 1024;
  g_autoptr (ScDocument) document = with_rough_advice (side);
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (0);
  g_autoptr (ScResult) result = sc_test_run (device, document);
  g_autoptr (ScResult) on_cpu = sc_test_run (cpu, document);
  int wrong = 0;

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      wrong += (sc_labels_find (result->labels, x, y) != 0) != sc_test_in_disc (x, y, side, side);
  g_assert_cmpint (wrong, <, 500);
  g_assert_true (sc_labels_equal (result->labels, on_cpu->labels));
  g_assert_cmpint (result->energy, ==, on_cpu->energy);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/guide/colors-stand-in-for-a-missing-model",
                          test_colors_stand_in_for_a_missing_model);
  sc_test_add_on_devices ("/guide/colors-draft-until-the-encoder-is-done",
                          test_colors_draft_until_the_encoder_is_done);
  g_test_add_func ("/guide/a-change-of-model-leaves-no-draft",
                   test_a_change_of_model_leaves_no_draft);
  sc_test_add_on_devices ("/guide/edits-end-on-cold-labels", test_edits_end_on_cold_labels);
  sc_test_add_on_devices ("/guide/corrections-build-on-the-advice",
                          test_corrections_build_on_the_advice);
  sc_test_add_on_devices ("/guide/the-cut-wins-back-the-outline",
                          test_the_cut_wins_back_the_outline);
  return g_test_run ();
}
