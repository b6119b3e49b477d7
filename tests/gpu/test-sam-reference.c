/* The network against Hugging Face transformers in float32, as tests/support/sam_reference.py
 * recorded it in the folder SEEDCUT_SAM_REFERENCE. */
#include "gpu/pixels/pixels.h"
#include "gpu/sam/decoder.h"
#include "gpu/sam/encoder.h"
#include "gpu/sam/levels.h"
#include "gpu/sam/weights-private.h"
#include "tests/support/model.h"
#include "tests/support/support.h"

/* Of an embedding or logits, the error's norm over the reference's; of a score, the difference.
 * The CPU's error is nearly all from storing the embedding in half precision. */
#define CPU_TOLERANCE 1e-3
#define GPU_TOLERANCE 1e-2

typedef struct
{
  GHashTable *tensors;
  int step; /* between the values that were recorded */
  double tolerance;
} Reference;

static float *
read_values (const Reference *reference, const char *name, const char *part, int *count)
{
  g_autofree char *whole_name = g_strconcat (name, part, NULL);
  const ScTensor *tensor = g_hash_table_lookup (reference->tensors, whole_name);

  g_assert_nonnull (tensor);

  float *values = g_new (float, sc_tensor_count (tensor));
  sc_tensor_read (tensor, values);
  if (count != NULL)
    *count = (int) sc_tensor_count (tensor);
  return values;
}

/* The picture of sam_reference.py. */
static ScBuffer *
paint (ScDevice *device, int width, int height)
{
  g_autofree float *pixels = g_new (float, (gsize) 3 * width * height);

  for (int i = 0; i < 3 * width * height; i++)
    {
      int x = i % width, y = i / width % height, c = i / width / height;
      int value = 50 + 20 * c + abs ((x + c * y) / 8 % 160 - 80);

      if ((x - 390) * (x - 390) + (y - 390) * (y - 390) < 215 * 215)
        value = 220 - 80 * c;
      if (abs (x - 940) < 155 && abs (6 * y - x - 1010) < 850)
        value = 230 - 35 * c * c;
      pixels[i] = (float) (value + (x * x + 7 * y * y + 3 * x * y + 5 * c * x) % 23);
    }
  return sc_buffer_new_from_host (device, width, height, 3, SC_ELEMENT (float), pixels);
}

static void
assert_close (const Reference *reference, const char *what, const float *ours, int count,
              const float *theirs)
{
  double error = 0.0, norm = 0.0;

  for (int i = 0; i < count; i += reference->step, theirs++)
    {
      error += (ours[i] - *theirs) * (ours[i] - *theirs);
      norm += *theirs * *theirs;
    }
  g_test_message ("%s: %.1e", what, sqrt (error / norm));
  g_assert_cmpfloat (sqrt (error / norm), <, reference->tolerance);
}

static void
check_embedding (const Reference *reference, const ScSamEmbedding *embedding)
{
  g_autoptr (GBytes) bytes = sc_sam_embedding_to_bytes (embedding);

  for (int level = 0; level < SC_SAM_LEVELS; level++)
    {
      g_autofree char *name = g_strdup_printf ("level%d", level);
      const ScHalf *halves = (const ScHalf *) g_bytes_get_data (bytes, NULL);
      int columns = sc_sam_level_columns (level), count = sc_sam_level_rows (level) * columns;
      g_autofree float *theirs = read_values (reference, name, "", NULL);
      g_autofree float *ours = g_new (float, count);

      halves += sc_sam_level_offset (level);
      for (int i = 0; i < count; i++)
        ours[i] = sc_half_to_float (
            halves[sc_index (i % columns, sc_sam_nested_row (level, i / columns), columns)]);
      assert_close (reference, name, ours, count, theirs);
    }
}

static void
check_prompt (const Reference *reference, const char *name, ScSamDecoder *decoder,
              ScSamEmbedding *embedding, const float *earlier, ScSamMasks *masks)
{
  int numbers = 0, recorded = 0;
  g_autofree float (*rows)[3] = (float (*)[3]) read_values (reference, name, ".points", &numbers);
  g_autofree float *logits = read_values (reference, name, ".logits", &recorded);
  g_autofree float *scores = read_values (reference, name, ".scores", NULL);
  ScSamPoints points = { .count = numbers / 3 };

  for (int i = 0; i < points.count; i++)
    points.points[i] = (ScSamPoint){ rows[i][0], rows[i][1], (ScSamPointKind) rows[i][2] };
  g_assert_true (sc_sam_decode (decoder, embedding, &points, earlier, masks));
  for (int i = 0; i < SC_SAM_MASKS; i++)
    {
      assert_close (reference, name, masks->logits[i], SC_SAM_LOGITS,
                    logits + sc_index (0, i, recorded / SC_SAM_MASKS));
      g_assert_cmpfloat_with_epsilon (masks->scores[i], scores[i], reference->tolerance);
    }
}

static GHashTable *
read_record (const ScSamWeights *weights)
{
  int blocks = 0;

  sc_sam_weights_blocks (weights, &blocks);

  g_autofree char *name = g_strdup_printf ("%d-blocks.safetensors", blocks);
  return sc_test_read_tensors ("SEEDCUT_SAM_REFERENCE", name);
}

static void
test_matches (ScDevice *device)
{
  g_autoptr (ScSamWeights) weights = sc_test_load_weights ();
  g_autoptr (GHashTable) record = weights != NULL ? read_record (weights) : NULL;
  if (record == NULL)
    return;

  Reference reference = { record, 0, sc_device_is_cpu (device) ? CPU_TOLERANCE : GPU_TOLERANCE };
  g_autofree float *step = read_values (&reference, "step", "", NULL);
  g_autoptr (ScBuffer) planes = paint (device, 1301, 707);
  g_autoptr (ScSamEncoder) encoder = sc_sam_encoder_new (device, weights);
  g_autoptr (ScSamEmbedding) embedding = sc_sam_encode (encoder, &(ScSamImage){ planes }, NULL);
  g_autoptr (ScSamDecoder) decoder = sc_sam_decoder_new (device, weights);
  g_autofree ScSamMasks *masks = g_new (ScSamMasks, 1);

  g_assert_no_error (device->error);
  reference.step = (int) *step;
  check_embedding (&reference, embedding);
  check_prompt (&reference, "click", decoder, embedding, NULL, masks);
  check_prompt (&reference, "refinement", decoder, embedding, masks->logits[0], masks);
  check_prompt (&reference, "clicks", decoder, embedding, NULL, masks);
  check_prompt (&reference, "box", decoder, embedding, NULL, masks);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/sam/matches-transformers", test_matches);
  return g_test_run ();
}
