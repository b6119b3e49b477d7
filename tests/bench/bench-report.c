/* Rows of the table, printed and kept for the JSON. */

#include <stdio.h>

#include "tests/bench/bench.h"

GArray *
sc_bench_new_samples (void)
{
  return g_array_new (FALSE, FALSE, sizeof (double));
}

void
sc_bench_add_sample (GArray *samples, double milliseconds)
{
  g_array_append_val (samples, milliseconds);
}

double
sc_bench_milliseconds_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / 1000;
}

static int
compare_doubles (gconstpointer one, gconstpointer other)
{
  return (*(const double *) one > *(const double *) other)
         - (*(const double *) one < *(const double *) other);
}

static double
percentile (const GArray *sorted, double share)
{
  return g_array_index (sorted, double, (guint) ceil (share * sorted->len) - 1);
}

static void
report (ScBench *bench, const char *measure, const char *subject, GArray *milliseconds, double peer,
        double bytes)
{
  sc_bench_check (bench, milliseconds->len > 0, measure, subject);
  if (milliseconds->len == 0)
    return;

  g_array_sort (milliseconds, compare_doubles);
  double median = percentile (milliseconds, 0.5), p95 = percentile (milliseconds, 0.95);
  JsonObject *row = json_object_new ();

  json_object_set_string_member (row, "measure", measure);
  json_object_set_string_member (row, "subject", subject);
  json_object_set_int_member (row, "samples", milliseconds->len);
  json_object_set_double_member (row, "median_ms", median);
  json_object_set_double_member (row, "p95_ms", p95);
  printf ("%-34s %-16s %5u %10.3f %10.3f", measure, subject, milliseconds->len, median, p95);
  if (peer > 0)
    {
      json_object_set_double_member (row, "peer_ms", peer);
      printf (" %10.1f %8.1fx", peer, peer / median);
    }
  if (bytes > 0)
    {
      json_object_set_double_member (row, "bandwidth_share",
                                     bytes / median / bench->copy_bandwidth);
      printf (" %9.0f%% of copy bandwidth", 100 * bytes / median / bench->copy_bandwidth);
    }
  printf ("\n");
  fflush (stdout);
  json_array_add_object_element (bench->rows, row);
}

void
sc_bench_report (ScBench *bench, const char *measure, const char *subject, GArray *milliseconds,
                 double peer)
{
  report (bench, measure, subject, milliseconds, peer, 0);
}

static double
measure_copy_bandwidth (ScDevice *device)
{
  g_autoptr (ScBuffer) from = sc_buffer_new_zeroed (device, 8192, 8192, 1, SC_ELEMENT (uint32_t));
  g_autoptr (ScBuffer) to = sc_buffer_duplicate (from);

  sc_device_finish (device, NULL);

  gint64 start = g_get_monotonic_time ();

  for (int i = 0; i < 10; i++)
    sc_device_copy (device, to->data, from->data, from->size);
  sc_device_finish (device, NULL);
  return 20.0 * (double) from->size / sc_bench_milliseconds_since (start);
}

void
sc_bench_report_streaming (ScBench *bench, const char *measure, const char *subject,
                           GArray *milliseconds, double bytes)
{
  if (bench->copy_bandwidth == 0)
    bench->copy_bandwidth = measure_copy_bandwidth (bench->device);
  report (bench, measure, subject, milliseconds, 0, bytes);
}

void
sc_bench_report_memory (ScBench *bench, const char *measure, const char *subject,
                        const ScDocument *document, double milliseconds)
{
  const ScBackend *backend = bench->device->backend;
  double bytes_a_pixel =
      (double) sc_take_peak_bytes () / document->image->width / document->image->height;
  gsize device_bytes = backend->peak_memory != NULL ? backend->peak_memory (bench->device) : 0;
  JsonObject *row = json_object_new ();

  json_object_set_string_member (row, "measure", measure);
  json_object_set_string_member (row, "subject", subject);
  json_object_set_double_member (row, "median_ms", milliseconds);
  json_object_set_double_member (row, "peak_bytes_a_pixel", bytes_a_pixel);
  json_object_set_int_member (row, "peak_device_bytes", (gint64) device_bytes);
  json_array_add_object_element (bench->rows, row);
  printf ("%-34s %-16s %5d %10.3f  peak: %.1f bytes a pixel; %.2f GB of the card\n", measure,
          subject, 1, milliseconds, bytes_a_pixel, (double) device_bytes / 1e9);
}

gboolean
sc_bench_skips_on_cpu (const ScBench *bench, const char *part)
{
  if (sc_device_is_cpu (bench->device))
    printf ("skipped: %s needs a GPU\n", part);
  return sc_device_is_cpu (bench->device);
}

void
sc_bench_check (ScBench *bench, gboolean correct, const char *measure, const char *subject)
{
  if (!correct)
    printf ("%-34s %-16s WRONG RESULT\n", measure, subject);
  bench->failed = bench->failed || !correct;
}
