/* What the encoder and the adviser promise, on a picture of a disc. */
#include "gpu/cut/seeds.h"
#include "gpu/sam/adviser.h"
#include "gpu/sam/encoder.h"
#include "tests/support/model.h"
#include "tests/support/support.h"

#define WIDTH 600
#define HEIGHT 400
#define SIDE SC_SAM_LOGIT_SIDE

static const ScRect disc_box = { 180, 80, 240, 240 };

typedef struct
{
  ScSamWeights *weights;
  ScSamEmbedding *embedding;
  ScSamAdviser *adviser;
  ScSamAdvice *advice, *other;
  guint8 *seeds;
  ScSamPrompts prompts;
} Fixture;

/* Encoding takes seconds on a CPU, so the tests share one for each back end. */
static ScSamEmbedding *embeddings[2];

static ScSamEmbedding *
encode_disc (ScDevice *device, ScSamWeights *weights, const ScWatch *watch)
{
  g_autoptr (ScImage) image = sc_test_disc_image (WIDTH, HEIGHT);
  g_autoptr (ScBuffer) alpha = NULL;
  g_autoptr (ScBuffer) planes = sc_pixels_unpack (device, WIDTH, HEIGHT, &image->format,
                                                  g_bytes_get_data (image->samples, NULL), &alpha);
  g_autoptr (ScSamEncoder) encoder = sc_sam_encoder_new (device, weights);

  return sc_sam_encode (encoder, &(ScSamImage){ planes }, watch);
}

/* Without the model, the test is skipped and there are no weights. */
static Fixture
fixture_new (ScDevice *device)
{
  Fixture fixture = { sc_test_load_weights () };
  ScSamEmbedding **shared = &embeddings[sc_device_is_cpu (device)];

  if (fixture.weights == NULL)
    return fixture;
  if (*shared == NULL)
    *shared = encode_disc (device, fixture.weights, NULL);
  g_assert_no_error (device->error);
  fixture.embedding = *shared;
  fixture.adviser = sc_sam_adviser_new (device, fixture.weights);
  fixture.advice = g_new (ScSamAdvice, 1);
  fixture.other = g_new (ScSamAdvice, 1);
  fixture.seeds = g_malloc0 ((gsize) WIDTH * HEIGHT);
  fixture.prompts = (ScSamPrompts){ WIDTH, HEIGHT, fixture.seeds, WIDTH, HEIGHT };
  return fixture;
}

static void
fixture_clear (Fixture *fixture)
{
  g_clear_pointer (&fixture->adviser, sc_sam_adviser_free);
  g_clear_pointer (&fixture->weights, sc_sam_weights_free);
  g_free (fixture->advice);
  g_free (fixture->other);
  g_free (fixture->seeds);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fixture, fixture_clear)

static void
draw (Fixture *fixture, ScSeed label, int left, int y, int length)
{
  memset (fixture->seeds + sc_index (left, y, WIDTH), label, length);
}

static const ScSamAdvice *
advise (Fixture *fixture, ScSamAdvice *advice)
{
  g_assert_true (
      sc_sam_advise (fixture->adviser, fixture->embedding, &fixture->prompts, NULL, advice));
  return advice;
}

static double
overlap_with_disc (const ScSamAdvice *advice)
{
  int both = 0, either = 0;

  for (int i = 0; i < SC_SAM_LOGITS; i++)
    {
      gboolean inside = sc_test_in_disc ((2 * (i % SIDE) + 1) * WIDTH / (2 * SIDE),
                                         (2 * (i / SIDE) + 1) * HEIGHT / (2 * SIDE), WIDTH, HEIGHT);

      both += inside && advice->logits[i] > 0.0f;
      either += inside || advice->logits[i] > 0.0f;
    }
  return (double) both / either;
}

static float
logit_at (const ScSamAdvice *advice, int x, int y)
{
  return advice->logits[sc_index (x * SIDE / WIDTH, y * SIDE / HEIGHT, SIDE)];
}

static void
test_prompts (ScDevice *device)
{
  g_auto (Fixture) fixture = fixture_new (device);
  if (fixture.weights == NULL)
    return;

  draw (&fixture, SC_SEED_BACKGROUND, 40, 20, 500);
  g_assert_cmpint (advise (&fixture, fixture.advice)->readings, ==, 0);
  g_assert_cmpfloat (overlap_with_disc (fixture.advice), ==, 0.0);

  fixture.prompts.box = disc_box;
  g_assert_cmpfloat (overlap_with_disc (advise (&fixture, fixture.advice)), >, 0.97);
  draw (&fixture, SC_SEED_OBJECT, 220, 200, 150);
  g_assert_cmpfloat (overlap_with_disc (advise (&fixture, fixture.advice)), >, 0.97);
  fixture.prompts.box = (ScRect){ 0 };
  g_assert_cmpfloat (overlap_with_disc (advise (&fixture, fixture.advice)), >, 0.97);
  g_assert_cmpfloat (fixture.advice->score, >, 0.9);
}

/* Nor does either depend on what was asked before. */
static void
test_hover_shows_the_click (ScDevice *device)
{
  g_auto (Fixture) fixture = fixture_new (device);
  if (fixture.weights == NULL)
    return;

  draw (&fixture, SC_SEED_OBJECT, 310, 190, 1);
  g_assert_cmpfloat (overlap_with_disc (advise (&fixture, fixture.advice)), >, 0.97);
  draw (&fixture, SC_SEED_OBJECT, 20, 20, 200);
  advise (&fixture, fixture.other);
  g_assert_true (sc_sam_advise_point (fixture.adviser, fixture.embedding, 310.5f / WIDTH,
                                      190.5f / HEIGHT, 0, fixture.other));
  g_assert_cmpmem (fixture.advice, sizeof (ScSamAdvice), fixture.other, sizeof (ScSamAdvice));
}

static void
test_answers_follow_the_image (ScDevice *device)
{
  g_auto (Fixture) fixture = fixture_new (device);
  if (fixture.weights == NULL)
    return;

  g_autoptr (GBytes) bytes = sc_sam_embedding_to_bytes (fixture.embedding);
  gsize size = g_bytes_get_size (bytes);
  g_autoptr (GBytes) zeros = g_bytes_new_take (g_malloc0 (size), size);
  g_autoptr (ScSamEmbedding) blank = sc_sam_embedding_new_from_bytes (zeros, NULL);

  fixture.prompts.box = (ScRect){ 170, 70, 260, 260 };
  g_assert_true (sc_sam_advise (fixture.adviser, blank, &fixture.prompts, NULL, fixture.other));
  g_assert_cmpfloat (overlap_with_disc (fixture.other), <, 0.9);
  g_assert_cmpfloat (overlap_with_disc (advise (&fixture, fixture.advice)), >, 0.97);
}

static void
test_readings_go_round (ScDevice *device)
{
  g_auto (Fixture) fixture = fixture_new (device);
  if (fixture.weights == NULL)
    return;

  /* A stripe, or the whole ground. */
  draw (&fixture, SC_SEED_OBJECT, 60, 300, 1);
  g_assert_cmpint (advise (&fixture, fixture.advice)->readings, >, 1);
  fixture.prompts.candidate = 2;
  g_assert_cmpfloat (advise (&fixture, fixture.other)->score, !=, fixture.advice->score);
  fixture.prompts.candidate = fixture.advice->readings + 1;
  advise (&fixture, fixture.other);
  g_assert_cmpmem (fixture.advice, sizeof (ScSamAdvice), fixture.other, sizeof (ScSamAdvice));
}

static void
test_corrections_count (ScDevice *device)
{
  g_auto (Fixture) fixture = fixture_new (device);
  if (fixture.weights == NULL)
    return;

  draw (&fixture, SC_SEED_OBJECT, 220, 150, 150);
  g_assert_cmpfloat (logit_at (advise (&fixture, fixture.advice), 300, 290), >, 0.0f);
  draw (&fixture, SC_SEED_BACKGROUND, 270, 290, 60);
  g_assert_cmpfloat (logit_at (advise (&fixture, fixture.advice), 300, 290), <, 0.0f);
  g_assert_cmpfloat (logit_at (fixture.advice, 300, 150), >, 0.0f);
}

static gboolean
refuse (double fraction G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return FALSE;
}

static void
test_cancel (ScDevice *device)
{
  g_auto (Fixture) fixture = fixture_new (device);
  const ScWatch watch = { refuse };
  if (fixture.weights == NULL)
    return;

  fixture.prompts.box = disc_box;
  g_assert_null (encode_disc (device, fixture.weights, &watch));
  g_assert_false (
      sc_sam_advise (fixture.adviser, fixture.embedding, &fixture.prompts, &watch, fixture.advice));
  g_assert_cmpfloat (overlap_with_disc (advise (&fixture, fixture.advice)), >, 0.97);
}

static void
test_lack_of_memory (ScDevice *device)
{
  g_auto (Fixture) fixture = fixture_new (device);
  if (fixture.weights == NULL)
    return;

  if (!sc_sam_runs_on (device, NULL))
    {
      g_test_skip ("skipped: without cuBLAS, the memory is not this device's");
      return;
    }

  for (guint nth = 3; nth < 150; nth *= 3)
    {
      g_autoptr (ScDevice) encoding = sc_device_open_sibling (device, SC_PRIORITY_NORMAL);
      g_autoptr (ScDevice) advising = sc_device_open_sibling (device, SC_PRIORITY_NORMAL);

      sc_device_inject_fault (encoding, nth);
      g_assert_null (encode_disc (encoding, fixture.weights, NULL));
      g_assert_error (encoding->error, SC_DEVICE_ERROR, SC_DEVICE_ERROR_NO_MEMORY);

      sc_device_inject_fault (advising, nth);
      g_autoptr (ScSamAdviser) adviser = sc_sam_adviser_new (advising, fixture.weights);
      g_assert_false (
          sc_sam_advise_point (adviser, fixture.embedding, 0.5f, 0.5f, 0, fixture.advice));
      g_assert_error (advising->error, SC_DEVICE_ERROR, SC_DEVICE_ERROR_NO_MEMORY);
    }
}

static void
assert_invalid (GHashTable *tensors, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (sc_sam_weights_new (tensors, &error));
  g_assert_error (error, SC_SAM_ERROR, SC_SAM_ERROR_INVALID);
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_other_weights (void)
{
  g_autoptr (GHashTable) none = sc_tensor_table_new ();
  g_autoptr (GHashTable) tensors = sc_test_read_tensors ("SEEDCUT_MODEL_DIR", "model.safetensors");
  const char *name = "mask_decoder.conv_s0.weight";

  assert_invalid (none, "is missing");
  if (tensors == NULL)
    return;

  ScTensor *tensor = g_hash_table_lookup (tensors, name);
  tensor->shape[0] *= 2;
  tensor->shape[1] /= 2;
  assert_invalid (tensors, "conv_s0.weight” has another shape");
  g_hash_table_remove (tensors, name);
  assert_invalid (tensors, "conv_s0.weight” is missing");
}

static void
test_short_embedding (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static ("ab", 2);
  g_autoptr (GError) error = NULL;

  g_assert_null (sc_sam_embedding_new_from_bytes (bytes, &error));
  g_assert_error (error, SC_SAM_ERROR, SC_SAM_ERROR_INVALID);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/sam/other-weights", test_other_weights);
  g_test_add_func ("/sam/short-embedding", test_short_embedding);
  sc_test_add_on_devices ("/sam/prompts", test_prompts);
  sc_test_add_on_devices ("/sam/hover-shows-the-click", test_hover_shows_the_click);
  sc_test_add_on_devices ("/sam/answers-follow-the-image", test_answers_follow_the_image);
  sc_test_add_on_devices ("/sam/readings-go-round", test_readings_go_round);
  sc_test_add_on_devices ("/sam/corrections-count", test_corrections_count);
  sc_test_add_on_devices ("/sam/cancel", test_cancel);
  sc_test_add_on_devices ("/sam/lack-of-memory", test_lack_of_memory);
  return g_test_run ();
}
