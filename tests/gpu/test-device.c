#include "gpu/devices/devices.h"
#include "tests/support/support.h"

/* Large enough that a copy which did not wait would still be under way. */
#define DOWNLOAD_BYTES (64 << 20)

static gpointer
denoise_and_download (gpointer device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (ScBuffer) image = sc_test_random_planes (device, rand, 64, 48, 3);
  g_autoptr (ScBuffer) result =
      sc_test_denoise (image, &(ScDenoiseSettings){ SC_DENOISE_DIFFUSION, { 2, 0.05, 9 } });
  g_autoptr (GError) error = NULL;
  float *values = sc_buffer_download (result);

  sc_device_finish (device, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (values, result->size);
}

/* A new thread starts on the first GPU, so only a machine with several can tell. */
static void
test_works_from_another_thread (ScDevice *first)
{
  g_autoptr (GArray) infos = sc_device_list (NULL);
  const ScDeviceInfo *last = &g_array_index (infos, ScDeviceInfo, infos->len - 1);

  while (last->backend != first->backend)
    last--;
  g_test_message ("on device %d, %s", last->ordinal, last->name);

  g_autoptr (ScDevice) device = sc_device_new (last, SC_PRIORITY_NORMAL);
  g_autoptr (GBytes) there = g_thread_join (g_thread_new ("other", denoise_and_download, device));
  g_autoptr (GBytes) here = denoise_and_download (first);

  g_assert_true (g_bytes_equal (here, there));
}

static void
test_download_is_complete_on_return (ScDevice *device)
{
  g_autoptr (ScBuffer) buffer = sc_buffer_new (device, DOWNLOAD_BYTES, 1, 1, SC_ELEMENT (uint8_t));
  g_autofree guint8 *host = g_malloc0 (DOWNLOAD_BYTES);

  for (int round = 1; round <= 3; round++)
    {
      sc_device_fill (device, buffer->data, round, buffer->size);
      sc_device_download (device, host, buffer->data, buffer->size);
      g_assert_cmpint (host[DOWNLOAD_BYTES - 1], ==, round);
      g_assert_cmpint (memcmp (host, host + 1, DOWNLOAD_BYTES - 1), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/device/works-from-another-thread", test_works_from_another_thread);
  sc_test_add_on_devices ("/device/download-is-complete-on-return",
                          test_download_is_complete_on_return);
  return g_test_run ();
}
