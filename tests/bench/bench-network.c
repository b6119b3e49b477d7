/* SAM 2.1's encoder, from working pixels on the device to the embedding on the host, and its
 * advice, from seeds to logits on the host. */
#include <sys/resource.h>

#include "app/formats/image/decode.h"
#include "gpu/cut/seeds.h"
#include "gpu/sam/adviser.h"
#include "gpu/sam/encoder.h"
#include "tests/bench/bench.h"
#include "tests/support/model.h"

#define LEAST_AGREEMENT 0.9

typedef struct
{
  ScBench *bench;
  const char *name;
  ScSamEncoder *encoder;
  ScSamEmbedding *embedding;
  ScSamAdviser *adviser;
} Subject;

static ScImage *
load (const char *set, const char *folder, const char *name, const char *extension)
{
  g_autofree char *path = sc_test_data_path ("%s/%s/%s.%s", set, folder, name, extension);
  g_autoptr (GError) error = NULL;
  ScImage *image = sc_image_load (path, NULL, &error);

  g_assert_no_error (error);
  return image;
}

static void
report_once (const Subject *subject, const char *measure, gint64 start)
{
  g_autoptr (GArray) samples = sc_bench_new_samples ();

  sc_bench_add_sample (samples, sc_bench_milliseconds_since (start));
  sc_bench_report (subject->bench, measure, subject->name, samples, 0);
}

/* A first run may load kernels and upload the embedding, so it has its own row. */
static void
record (const Subject *subject, const char *measure, GArray *samples, int run, gint64 start)
{
  if (run > 0)
    sc_bench_add_sample (samples, sc_bench_milliseconds_since (start));
  else
    {
      g_autofree char *first = g_strconcat (measure, ", first", NULL);

      report_once (subject, first, start);
    }
}

static void
time_encoder (Subject *subject, const ScImage *image, double peer)
{
  ScDevice *device = subject->bench->device;
  g_autoptr (GArray) samples = sc_bench_new_samples ();
  g_autoptr (ScBuffer) alpha = NULL;
  g_autoptr (ScBuffer) planes =
      sc_pixels_unpack (device, image->width, image->height, &image->format,
                        g_bytes_get_data (image->samples, NULL), &alpha);

  for (int run = 0; run <= (sc_device_is_cpu (device) ? 5 : 50); run++)
    {
      gint64 start = g_get_monotonic_time ();

      g_clear_pointer (&subject->embedding, sc_sam_embedding_unref);
      subject->embedding = sc_sam_encode (subject->encoder, &(ScSamImage){ planes }, NULL);
      record (subject, "encoder", samples, run, start);
    }
  sc_bench_check (subject->bench, subject->embedding != NULL, "encoder", subject->name);
  sc_bench_report (subject->bench, "encoder", subject->name, samples, peer);
}

/* Whether the logits have the sign of nearly every seed, and leave some background. */
static gboolean
follows (const ScSamAdvice *advice, const ScSamPrompts *prompts)
{
  const int side = SC_SAM_LOGIT_SIDE;
  int marked = 0, agreed = 0, outside = 0;

  for (int y = 0; y < prompts->height; y++)
    for (int x = 0; x < prompts->width; x++)
      {
        ScSeed seed = prompts->seeds[sc_index (x, y, prompts->width)];
        float logit =
            advice->logits[sc_index (x * side / prompts->width, y * side / prompts->height, side)];

        marked += seed != SC_SEED_NONE;
        agreed += seed == (logit > 0.0f ? SC_SEED_OBJECT : SC_SEED_BACKGROUND);
        outside += logit <= 0.0f;
      }
  return agreed >= LEAST_AGREEMENT * marked && outside > 0;
}

/* An adviser remembers its last answers, so the prompts `between` come between the runs. With
 * `pointer`, that hovers over the only seed. */
static void
time_advice (const Subject *subject, const char *measure, const ScSamPrompts *between,
             const ScSamPrompts *prompts, const float *pointer)
{
  ScSamAdviser *adviser = subject->adviser;
  g_autoptr (GArray) samples = sc_bench_new_samples ();
  g_autofree ScSamAdvice *advice = g_new (ScSamAdvice, 1);
  gboolean correct = TRUE;

  for (int run = 0; run <= (sc_device_is_cpu (subject->bench->device) ? 20 : 100); run++)
    {
      gint64 start = g_get_monotonic_time ();

      correct &=
          pointer != NULL
              ? sc_sam_advise_point (adviser, subject->embedding, pointer[0], pointer[1], 0, advice)
              : sc_sam_advise (adviser, subject->embedding, prompts, NULL, advice);
      record (subject, measure, samples, run, start);
      correct &= run > 0 || follows (advice, prompts);
      correct &= sc_sam_advise (adviser, subject->embedding, between, NULL, advice);
    }
  sc_bench_check (subject->bench, correct, measure, subject->name);
  sc_bench_report (subject->bench, measure, subject->name, samples, 0);
}

/* The click is the first pixel of the object's strokes. Seeds have the photo's size. */
static void
time_prompts (const Subject *subject, const ScImage *scribbles)
{
  int width = scribbles->width, height = scribbles->height;
  gsize count = 0;
  const guint8 *seeds = g_bytes_get_data (scribbles->samples, &count);
  int first = (int) ((const guint8 *) memchr (seeds, SC_SEED_OBJECT, count) - seeds);
  int x = first % width, y = first / width;
  const float pointer[] = { (x + 0.5f) / width, (y + 0.5f) / height };
  g_autofree guint8 *lone = g_malloc0 (count), *turned = g_malloc0 (count),
                    *object = g_malloc0 (count);
  const ScSamPrompts strokes = { width, height, seeds, width, height },
                     click = { width, height, lone, width, height },
                     unrelated = { width, height, turned, width, height },
                     uncorrected = { width, height, object, width, height };

  for (gsize i = 0; i < count; i++)
    {
      lone[i] = i == (gsize) first ? SC_SEED_OBJECT : SC_SEED_NONE;
      turned[i] = seeds[count - 1 - i];
      object[i] = seeds[i] & SC_SEED_OBJECT;
    }
  time_advice (subject, "hover", &unrelated, &click, pointer);
  time_advice (subject, "click", &unrelated, &click, NULL);
  time_advice (subject, "strokes", &unrelated, &strokes, NULL);
  time_advice (subject, "background added", &uncorrected, &strokes, NULL);
}

static void
time_photo (ScBench *bench, ScSamWeights *weights, const char *set, const char *name, double peer)
{
  g_autoptr (ScImage) image = load (set, "images", name, "jpg");
  g_autoptr (ScImage) strokes = load (set, "scribbles", name, "png");
  gint64 start = g_get_monotonic_time ();
  g_autoptr (ScSamEncoder) encoder = sc_sam_encoder_new (bench->device, weights);
  g_autoptr (ScSamAdviser) adviser = sc_sam_adviser_new (bench->device, weights);
  g_autofree char *size = g_strdup_printf ("%.1f MP", image->width * 1e-6 * image->height);
  Subject subject = { bench, size, encoder, NULL, adviser };

  report_once (&subject, "weights to the device", start);
  time_encoder (&subject, image, peer);
  if (subject.embedding == NULL)
    return;
  time_prompts (&subject, strokes);
  sc_sam_embedding_unref (subject.embedding);
}

void
sc_bench_network (ScBench *bench)
{
  g_autoptr (ScSamWeights) weights = sc_test_load_weights ();
  g_autofree char *device =
      g_strdup_printf ("%s %d", bench->device->backend->id, bench->device->info.processors);
  struct rusage usage;

  if (weights == NULL)
    {
      g_print ("skipped: SEEDCUT_MODEL_DIR holds no model\n");
      return;
    }
  time_photo (bench, weights, "segmentation", "person1",
              sc_bench_time_peer (bench, "network_speed", device));
  if (getrusage (RUSAGE_SELF, &usage) == 0)
    g_print ("The process has held at most %.0f MB so far\n", (double) usage.ru_maxrss * 1024e-6);
  time_photo (bench, weights, "large", "dandelion", 0);
}
