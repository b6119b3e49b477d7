#include "tests/support/support.h"

#include <ftw.h>
#include <stdio.h>

#include "app/formats/image/decode.h"
#include "app/formats/labels/stroke-file.h"
#include "app/init.h"

#define CPU_THREADS 3

static char *scratch;

static int
remove_entry (const char *path, const struct stat *status G_GNUC_UNUSED, int kind G_GNUC_UNUSED,
              struct FTW *place G_GNUC_UNUSED)
{
  return remove (path);
}

static void
remove_scratch (void)
{
  nftw (scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void
sc_test_empty_user_folders (void)
{
  remove_scratch ();
  g_assert_no_errno (g_mkdir_with_parents (g_get_home_dir (), 0700));
}

void
sc_test_isolate_cache (void)
{
  scratch = g_dir_make_tmp ("seedcut-test-XXXXXX", NULL);
  g_assert_nonnull (scratch);
  g_setenv ("XDG_CACHE_HOME", scratch, TRUE);
  g_assert_cmpint (atexit (remove_scratch), ==, 0);
}

/* G_TEST_OPTION_ISOLATE_DIRS leaks on purpose, where no suppression can name it. */
static void
isolate_user_folders (void)
{
  static const char *const variables[] = { "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                                           "XDG_DATA_HOME", "XDG_STATE_HOME" };

  sc_test_isolate_cache ();
  for (gsize i = 0; i < G_N_ELEMENTS (variables); i++)
    {
      g_autofree char *folder = g_build_filename (scratch, variables[i], NULL);

      g_setenv (variables[i], folder, TRUE);
    }
  g_assert_true (g_str_has_prefix (g_get_home_dir (), scratch));
  sc_test_empty_user_folders ();
}

void
sc_test_init (int *argc, char ***argv)
{
  g_setenv ("LC_ALL", "C.UTF-8", TRUE);
  isolate_user_folders ();
  g_test_init (argc, argv, NULL);
  sc_init ((*argv)[0]);
}

static void
run_isolated (gconstpointer test)
{
  sc_test_empty_user_folders ();
  ((GTestFunc) test) ();
}

void
sc_test_add_isolated (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, test, run_isolated);
}

static void
run_and_check (ScDevice *device, ScDeviceTest test)
{
  g_autoptr (GError) error = NULL;

  test (device);
  sc_device_finish (device, &error);
  g_assert_no_error (error);
}

static void
run_on_cpu (gconstpointer test)
{
  g_autoptr (ScDevice) device = sc_device_open_cpu (CPU_THREADS);

  run_and_check (device, (ScDeviceTest) test);
}

static void
run_on_gpu (gconstpointer test)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ScDevice) device = sc_device_open (SC_DEVICE_CUDA, &error);

  if (device != NULL)
    run_and_check (device, (ScDeviceTest) test);
  else
    g_test_skip_printf ("skipped: %s", error->message);
}

void
sc_test_add_on_gpu (const char *path, ScDeviceTest test)
{
  g_autofree char *gpu_path = g_strconcat (path, "/cuda", NULL);

  g_test_add_data_func (gpu_path, test, run_on_gpu);
}

void
sc_test_add_on_devices (const char *path, ScDeviceTest test)
{
  g_autofree char *cpu_path = g_strconcat (path, "/cpu", NULL);

  g_test_add_data_func (cpu_path, test, run_on_cpu);
  sc_test_add_on_gpu (path, test);
}

char *
sc_test_data_path (const char *format, ...)
{
  const char *folder = g_getenv ("SEEDCUT_DATA_DIR");

  if (folder == NULL)
    {
      if (g_test_initialized ())
        g_test_skip ("skipped: SEEDCUT_DATA_DIR is not set");
      return NULL;
    }

  va_list arguments;
  va_start (arguments, format);
  g_autofree char *relative = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return g_build_filename (folder, relative, NULL);
}

ScDocument *
sc_test_load_scribbled (const char *set, const char *name)
{
  g_autofree char *image_path = sc_test_data_path ("%s/images/%s", set, name);
  if (image_path == NULL)
    return NULL;

  g_autofree char *seeds_path =
      sc_test_data_path ("%s/scribbles/%.*s.png", set, (int) strcspn (name, "."), name);
  g_autoptr (GError) error = NULL;
  g_autoptr (ScImage) image = sc_image_load (image_path, NULL, &error);
  g_assert_no_error (error);

  ScDocument *document = sc_document_new (image);
  sc_strokes_load (seeds_path, image, &sc_test_edit_prompts (document)->imported, &error);
  g_assert_no_error (error);
  return document;
}

gboolean
sc_test_in_disc (int x, int y, int width, int height)
{
  return hypot (x - width / 2.0, y - height / 2.0) < 0.3 * MIN (width, height);
}

ScImage *
sc_test_disc_image (int width, int height)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint8 *samples = g_malloc ((gsize) 3 * width * height), *sample = samples;

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        int disc[3] = { 200, 70, 60 },
            ground[3] = { 60, 110 + (int) (12 * sin (0.11 * x + 0.05 * y)), 150 };
        for (int c = 0; c < 3; c++)
          *sample++ = (sc_test_in_disc (x, y, width, height) ? disc[c] : ground[c])
                      + g_rand_int_range (rand, -20, 21);
      }
  return sc_image_new (width, height, SC_SAMPLE_U8, 3, FALSE, samples);
}

ScPrompts *
sc_test_edit_prompts (ScDocument *document)
{
  return sc_object_edit_prompts (sc_document_edit_selected (document, NULL));
}

ScDocument *
sc_test_add_stroke (const ScDocument *document, ScSeed label, ScDab from, ScDab to)
{
  ScDocument *edited = sc_document_copy (document);

  sc_prompts_add_stroke (sc_test_edit_prompts (edited), label, (ScDab[]){ from, to }, 2);
  return edited;
}

ScDocument *
sc_test_disc_document (int width, int height)
{
  int reach = MIN (width, height) / 8;
  g_autoptr (ScImage) image = sc_test_disc_image (width, height);
  g_autoptr (ScDocument) blank = sc_document_new (image);
  g_autoptr (ScDocument) marked =
      sc_test_add_stroke (blank, SC_SEED_BACKGROUND, (ScDab){ reach, reach / 2, 5 },
                          (ScDab){ width - reach, reach / 2, 5 });

  return sc_test_add_stroke (marked, SC_SEED_OBJECT, (ScDab){ width / 2 - reach, height / 2, 5 },
                             (ScDab){ width / 2 + reach, height / 2, 5 });
}

static gboolean
always_proceed (double fraction G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return TRUE;
}

static void
ignore_draft (ScResult *draft G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

const ScAudience sc_test_audience = { { always_proceed }, ignore_draft };

static ScResult *
run_for (ScDevice *device, ScDocument *document, const ScAudience *audience)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, NULL);
  ScResult *result = sc_pipeline_run (pipeline, document, NULL, audience, &error);

  g_assert_no_error (error);
  return result;
}

ScResult *
sc_test_run (ScDevice *device, ScDocument *document)
{
  return run_for (device, document, NULL);
}

ScResult *
sc_test_run_watched (ScDevice *device, ScDocument *document)
{
  return run_for (device, document, &sc_test_audience);
}

ScSession *
sc_test_open_session (const ScDevice *device, ScDocument *document)
{
  ScSession *session = sc_session_new (sc_device_is_cpu (device) ? SC_DEVICE_CPU : SC_DEVICE_CUDA);

  sc_renderer_set_settings (sc_session_get_renderer (session),
                            &(ScViewSettings){ .viewport = { 100, 80, 0, 0, 0.4, 1 } });
  sc_session_open (session, document);
  return session;
}

void
sc_test_close_session (ScSession *session)
{
  g_object_add_weak_pointer (G_OBJECT (session), (gpointer *) &session);
  g_object_unref (session);
  while (session != NULL)
    g_main_context_iteration (NULL, TRUE);
}

const ScResult *
sc_test_settle (ScSession *session)
{
  const ScWorkerStatus *status = sc_session_get_status (session);

  while (!status->settled && status->failure == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpstr (status->failure, ==, NULL);
  return status->result;
}

gboolean
sc_test_buffers_equal (const ScBuffer *one, const ScBuffer *other)
{
  if (one == NULL || other == NULL)
    return one == other;

  g_autofree void *first = sc_buffer_download (one);
  g_autofree void *second = sc_buffer_download (other);
  return first != NULL && second != NULL && one->size == other->size
         && memcmp (first, second, one->size) == 0;
}

static ScBuffer *
pack_as_floats (ScPicture picture)
{
  const ScBuffer *pixels = sc_picture_pixels (picture);

  return sc_pixels_pack (pixels->device, picture, NULL, sc_buffer_bounds (pixels), (ScColor){ 0 },
                         &(ScSampleFormat){ SC_SAMPLE_FLOAT, 3, FALSE, 0, 255 });
}

gboolean
sc_test_pictures_equal (ScPicture one, ScPicture other)
{
  g_autoptr (ScBuffer) first = pack_as_floats (one);
  g_autoptr (ScBuffer) second = pack_as_floats (other);

  return sc_test_buffers_equal (first, second);
}

gboolean
sc_test_scenes_equal (const ScScene *one, const ScScene *other)
{
  return sc_test_buffers_equal (one->seeds, other->seeds)
         && sc_test_buffers_equal (one->mask, other->mask)
         && sc_test_buffers_equal (one->matte, other->matte)
         && sc_test_buffers_equal (one->picture, other->picture)
         && sc_test_buffers_equal (one->indices, other->indices)
         && sc_test_buffers_equal (one->entries, other->entries);
}

ScBuffer *
sc_test_random_planes (ScDevice *device, GRand *rand, int width, int height, int channels)
{
  g_autofree float *values = g_new (float, (gsize) width *height *channels);

  for (int i = 0; i < width * height * channels; i++)
    values[i] = (float) g_rand_double_range (rand, 0, 255);
  return sc_buffer_new_from_host (device, width, height, channels, SC_ELEMENT (float), values);
}

double
sc_test_psnr (const ScBuffer *one, const ScBuffer *other)
{
  g_autofree float *first = sc_buffer_download (one), *second = sc_buffer_download (other);
  gsize count = one->size / sizeof (float);
  double sum = 0;

  g_assert_cmpuint (one->size, ==, other->size);
  for (gsize i = 0; i < count; i++)
    sum += (double) (first[i] - second[i]) * (first[i] - second[i]);
  return 10 * log10 (255.0 * 255.0 * (double) count / sum);
}

ScBuffer *
sc_test_denoise (ScBuffer *image, const ScDenoiseSettings *settings)
{
  g_autoptr (ScDenoiser) denoiser = sc_denoiser_new ();

  sc_denoiser_prepare (denoiser, image, settings);
  g_assert_true (sc_denoiser_advance (denoiser, NULL, G_MAXINT64));
  return sc_buffer_ref (sc_denoiser_get_image (denoiser));
}
