/* The pictures that the cut is timed on. */

#include "app/formats/image/vips-support.h"
#include "app/formats/labels/stroke-file.h"
#include "tests/bench/bench.h"
#include "tests/support/everyday.h"

#define WIDTH_OF_4_MP 2460
#define WIDTH_OF_24_MP 6000
#define N_PHOTOS ((int) G_N_ELEMENTS (sc_large_photos))

const char *const sc_large_photos[4] = { "marigold.jpg", "dogs.jpg", "drum.jpg", "dandelion.jpg" };

static void *
resize (const void *samples, ScRect from, int bands, ScRect to, VipsKernel kernel)
{
  g_autoptr (ScVipsImage) small =
      vips_image_new_from_memory (samples, (size_t) from.width * from.height * bands, from.width,
                                  from.height, bands, VIPS_FORMAT_UCHAR);
  g_autoptr (ScVipsImage) large = NULL;

  g_assert_false (vips_resize (small, &large, (double) to.width / from.width, "vscale",
                               (double) to.height / from.height, "kernel", kernel, NULL));
  return vips_image_write_to_memory (large, NULL);
}

/* The data has no photo of 24 MP. An enlarged one is smoother, which is no easier to cut. */
ScDocument *
sc_bench_enlarge_photo (const char *name)
{
  g_autoptr (ScDocument) original = sc_test_load_scribbled ("large", name);
  ScRect from = sc_document_bounds (original);
  double factor = sqrt (24e6 / from.width / from.height);
  ScRect to = { 0, 0, (int) (factor * from.width), (int) (factor * from.height) };
  g_autoptr (ScImage) strokes =
      sc_strokes_to_image (sc_document_get_selected (original)->prompts->imported, from);
  g_autofree guint8 *seeds =
      resize (g_bytes_get_data (strokes->samples, NULL), from, 1, to, VIPS_KERNEL_NEAREST);
  g_autoptr (ScImage) image = sc_image_new (
      to.width, to.height, SC_SAMPLE_U8, 3, FALSE,
      resize (g_bytes_get_data (original->image->samples, NULL), from, 3, to, VIPS_KERNEL_CUBIC));
  ScDocument *document = sc_document_new (image);

  sc_test_edit_prompts (document)->imported = sc_marks_from_seeds (seeds, to);
  return document;
}

gboolean
sc_bench_wants_subject (const ScBench *bench, const char *name)
{
  return bench->subjects == NULL || g_regex_match_simple (bench->subjects, name, 0, 0);
}

void
sc_bench_on_subjects (ScBench *bench, ScSubjectFunc measure)
{
  for (int i = 0; i < N_PHOTOS + 1 + 2 * SC_N_EVERYDAY; i++)
    {
      int drawn = i - N_PHOTOS - 1;
      gboolean is_huge = drawn == -1 || drawn >= SC_N_EVERYDAY;
      const char *stem = drawn < 0 ? sc_large_photos[MIN (i, N_PHOTOS - 1)]
                                   : sc_everyday_name (drawn % SC_N_EVERYDAY);
      g_autofree char *name =
          g_strdup_printf ("%.*s%s", (int) strcspn (stem, "."), stem, is_huge ? " 24 MP" : "");

      if (!sc_bench_wants_subject (bench, name))
        continue;

      g_autoptr (ScDocument) document =
          drawn >= 0 ? sc_test_everyday_document (drawn % SC_N_EVERYDAY,
                                                  is_huge ? WIDTH_OF_24_MP : WIDTH_OF_4_MP)
          : is_huge  ? sc_bench_enlarge_photo (stem)
                     : sc_test_load_scribbled ("large", stem);

      measure (bench, name, document);
    }
}
