/* One command that turns a folder of JPEGs and their strokes into masks, beside the decoding and
 * encoding of the same files alone, on all cores. */

#include <glib/gstdio.h>

#include "app/formats/image/decode.h"
#include "app/formats/image/encode.h"
#include "app/formats/labels/stroke-file.h"
#include "tests/bench/bench.h"

#define GPU_IMAGES 96
#define CPU_IMAGES 4

typedef struct
{
  char *folder;
  int count;
  ScImage *mask;
} Files;

static const char *const subfolders[] = { "photos", "strokes", "masks" };

static char *
name_file (const Files *files, const char *subfolder, int index)
{
  return g_strdup_printf ("%s/%s/%d.%s", files->folder, subfolder, index,
                          g_str_equal (subfolder, "photos") ? "jpg" : "png");
}

static void
write_copies (const Files *files, const char *subfolder, const ScImage *image, ScFormat format)
{
  g_autoptr (GBytes) contents = sc_image_encode (image, format, NULL);
  g_autofree char *folder = g_build_filename (files->folder, subfolder, NULL);

  g_mkdir (folder, 0700);
  for (int i = 0; i < files->count; i++)
    {
      g_autofree char *path = name_file (files, subfolder, i);

      g_assert_true (g_file_set_contents_full (path, g_bytes_get_data (contents, NULL),
                                               (gssize) g_bytes_get_size (contents),
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    }
}

static void
remove_files (const Files *files)
{
  for (gsize kind = 0; kind < G_N_ELEMENTS (subfolders); kind++)
    {
      g_autofree char *folder = g_build_filename (files->folder, subfolders[kind], NULL);

      for (int i = 0; i < files->count; i++)
        {
          g_autofree char *path = name_file (files, subfolders[kind], i);

          g_remove (path);
        }
      g_rmdir (folder);
    }
  g_rmdir (files->folder);
}

static void
decode_and_encode (gpointer number, gpointer data)
{
  const Files *files = data;
  g_autofree char *photo_path = name_file (files, "photos", GPOINTER_TO_INT (number) - 1),
                  *strokes_path = name_file (files, "strokes", GPOINTER_TO_INT (number) - 1);

  sc_image_unref (sc_image_load (photo_path, NULL, NULL));
  sc_image_unref (sc_image_load (strokes_path, NULL, NULL));
  g_bytes_unref (sc_image_encode (files->mask, SC_FORMAT_PNG, NULL));
}

static double
time_codecs (Files *files)
{
  gint64 start = g_get_monotonic_time ();
  GThreadPool *threads =
      g_thread_pool_new (decode_and_encode, files, (int) g_get_num_processors (), TRUE, NULL);

  for (int number = 1; number <= files->count; number++)
    g_thread_pool_push (threads, GINT_TO_POINTER (number), NULL);
  g_thread_pool_free (threads, FALSE, TRUE);
  return sc_bench_milliseconds_since (start);
}

static gboolean
run_command (const ScBench *bench, const Files *files)
{
  const char *arguments[] = { "seedcut-cli",  "photos", "--seeds",  "strokes",
                              "--export",     "mask",   "--device", bench->device->backend->id,
                              "--output-dir", "masks",  NULL };
  int status = 0;

  return g_spawn_sync (files->folder, (char **) arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                       NULL, NULL, &status, NULL)
         && g_spawn_check_wait_status (status, NULL);
}

void
sc_bench_batch (ScBench *bench)
{
  g_autoptr (ScDocument) document = sc_bench_enlarge_photo ("dogs.jpg");
  g_autoptr (ScImage) strokes = sc_strokes_to_image (
      sc_document_get_selected (document)->prompts->imported, sc_document_bounds (document));
  g_autofree char *folder = g_dir_make_tmp ("seedcut-bench-XXXXXX", NULL);
  Files files = { folder, sc_device_is_cpu (bench->device) ? CPU_IMAGES : GPU_IMAGES };
  g_autofree char *subject = g_strdup_printf ("%d of 24 MP", files.count),
                  *last_mask = name_file (&files, "masks", files.count - 1);
  g_autoptr (GArray) samples = sc_bench_new_samples ();

  write_copies (&files, "photos", document->image, SC_FORMAT_JPEG);
  write_copies (&files, "strokes", strokes, SC_FORMAT_PNG);

  gint64 start = g_get_monotonic_time ();
  gboolean ran = run_command (bench, &files);

  sc_bench_add_sample (samples, sc_bench_milliseconds_since (start));

  g_autoptr (ScImage) mask = files.mask = ran ? sc_image_load (last_mask, NULL, NULL) : NULL;

  sc_bench_check (bench, mask != NULL && sc_image_bound_nonzero (mask).width > 0, "batch", subject);
  if (mask != NULL)
    sc_bench_report (bench, "batch to masks", subject, samples, time_codecs (&files));
  remove_files (&files);
}
