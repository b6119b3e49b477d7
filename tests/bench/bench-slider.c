/* From a move of the Strength slider to its first frame, on a noisy photo of 24 MP. */

#include "tests/bench/bench.h"
#include "tests/bench/replay.h"

#define WIDTH 6000
#define HEIGHT 4000
#define MOVES 40

/* The dandelion, mirrored out to the size, with uniform noise. */
static ScDocument *
make_document (gboolean has_alpha)
{
  g_autoptr (ScDocument) scribbled = sc_test_load_scribbled ("large", "dandelion.jpg");
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  const ScImage *photo = scribbled->image;
  const guint8 *from = g_bytes_get_data (photo->samples, NULL);
  g_autoptr (ScImage) image = sc_image_allocate (WIDTH, HEIGHT, SC_SAMPLE_U8, 3, has_alpha, NULL);
  guint8 *to = sc_image_edit_samples (image);

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        ptrdiff_t pixel =
            sc_index (sc_mirror (x, photo->width), sc_mirror (y, photo->height), photo->width);
        guint32 noise = g_rand_int (rand);

        for (int c = 0; c < 3; c++)
          *to++ = sc_clamp (from[3 * pixel + c] + (int) (noise >> 8 * c & 31) - 16, 0, 255);
        if (has_alpha)
          *to++ = x < WIDTH / 2 - 100 ? 0 : 255;
      }

  ScDocument *document = sc_document_new (image);

  document->params.value[SC_PARAM_DENOISE] = TRUE;
  document->params.value[SC_PARAM_METHOD] = SC_DENOISE_BM3D;
  return document;
}

/* Each move comes as soon as the last has a frame, so it must first stop that one's run. */
static void
drag (ScBench *bench, ScSession *session, double zoom, const char *subject)
{
  ScViewSettings settings = { { 1600, 1000, (int) (800 - zoom * WIDTH / 2),
                                (int) (500 - zoom * HEIGHT / 2), zoom, 1 } };
  g_autoptr (GArray) samples = sc_bench_new_samples ();
  g_autoptr (ScFrame) shown = NULL;

  sc_renderer_set_settings (sc_session_get_renderer (session), &settings);
  sc_renderer_wait (sc_session_get_renderer (session), G_USEC_PER_SEC);
  for (int move = 1; move <= MOVES; move++)
    {
      gint64 start = g_get_monotonic_time ();

      sc_session_set_param (session, sc_param_find ("bm3d-strength"), 1 + (double) move / MOVES);
      sc_bench_add_sample (samples, sc_replay_wait (session, SC_GOAL_ANY_FRAME, start, &shown));
      sc_bench_check (bench, sc_session_get_result (session)->scene.patch.denoised != NULL,
                      "Strength to first frame", subject);
    }
  sc_bench_report (bench, "Strength to first frame", subject, samples, 0);
}

void
sc_bench_slider (ScBench *bench)
{
  for (int has_alpha = 0; has_alpha < 2; has_alpha++)
    {
      g_autoptr (ScDocument) document = make_document (has_alpha);
      g_autoptr (ScSession) session = sc_replay_new_session (bench, document);
      g_autoptr (ScFrame) shown = NULL;

      sc_session_open (session, document);
      sc_replay_wait (session, SC_GOAL_ANY_FRAME, g_get_monotonic_time (), &shown);
      drag (bench, session, 0.25, has_alpha ? "fitted, alpha" : "fitted");
      drag (bench, session, 1, has_alpha ? "100%, alpha" : "100%");
      if (!sc_device_is_cpu (bench->device))
        sc_replay_check (bench, session, "Strength", "24 MP");
    }
}
