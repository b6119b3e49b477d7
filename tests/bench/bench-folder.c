#include <glib/gstdio.h>
#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

#include "app/io/io.h"
#include "app/io/outputs.h"
#include "app/workspace/workspace.h"
#include "tests/bench/bench.h"

#define OPENINGS 7
#define STEPS 100

typedef struct
{
  ScWorkspace *workspace;
  ScSession *session;
  const ScImage *shown; /* in the last frame */
} Viewer;

static void
on_frame (Viewer *viewer)
{
  g_autoptr (ScFrame) frame = sc_renderer_take_frame (sc_session_get_renderer (viewer->session));

  if (frame != NULL)
    viewer->shown = frame->document->image;
}

static void
await_frame (Viewer *viewer)
{
  while (sc_session_get_document (viewer->session) == NULL
         || viewer->shown != sc_session_get_document (viewer->session)->image)
    g_main_context_iteration (NULL, TRUE);
}

static void
await_rest (Viewer *viewer)
{
  while (!sc_tour_is_ready (sc_workspace_get_tour (viewer->workspace))
         || !sc_session_get_status (viewer->session)->settled)
    g_main_context_iteration (NULL, TRUE);
}

static double
open_folder (Viewer *viewer, const ScBench *bench, const char *folder)
{
  g_autoptr (GFile) file = g_file_new_for_path (folder);
  ScViewSettings view = { .viewport = { .width = 920, .height = 640, .zoom = 1.5, .scale = 1 } };

  *viewer = (Viewer){ sc_workspace_new (sc_device_is_cpu (bench->device) ? SC_DEVICE_CPU
                                                                         : SC_DEVICE_CUDA) };
  viewer->session = sc_workspace_get_session (viewer->workspace);
  sc_renderer_set_settings (sc_session_get_renderer (viewer->session), &view);
  g_signal_connect_swapped (viewer->session, "frame-ready", G_CALLBACK (on_frame), viewer);

  gint64 start = g_get_monotonic_time ();
  sc_workspace_open_async (viewer->workspace, &(ScSource){ .file = file }, NULL, NULL);
  await_frame (viewer);

  double milliseconds = sc_bench_milliseconds_since (start);
  await_rest (viewer);
  return milliseconds;
}

static void
close_folder (Viewer *viewer)
{
  g_signal_handlers_disconnect_by_data (viewer->session, viewer);
  sc_workspace_close (viewer->workspace, TRUE);
  g_object_unref (viewer->workspace);
}

static double
measure_heap_megabytes (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return (double) (heap.uordblks + heap.hblkhd) / 1e6;
}

static void
measure (ScBench *bench, const char *folder, int count)
{
  g_autofree char *subject = g_strdup_printf ("%d images", count);
  g_autoptr (GArray) openings = sc_bench_new_samples (), steps = sc_bench_new_samples ();
  Viewer viewer;

  for (int i = 0; i < OPENINGS; i++)
    {
      if (i > 0)
        close_folder (&viewer);
      sc_bench_add_sample (openings, open_folder (&viewer, bench, folder));
    }

  ScTour *tour = sc_workspace_get_tour (viewer.workspace);
  double opened = measure_heap_megabytes ();
  for (int i = 0; i < STEPS; i++)
    {
      gint64 start = g_get_monotonic_time ();

      viewer.shown = NULL;
      sc_tour_step (tour, 1);
      await_frame (&viewer);
      sc_bench_add_sample (steps, sc_bench_milliseconds_since (start));
      await_rest (&viewer);
    }
  sc_bench_check (bench, sc_tour_get_open (tour)->place == STEPS, "step to first frame", subject);
  sc_bench_report (bench, "folder to first frame", subject, openings, 0);
  sc_bench_report (bench, "step to first frame", subject, steps, 0);
  printf ("%-34s %-16s %.1f MB open, %.1f MB after the steps\n", "heap", subject, opened,
          measure_heap_megabytes ());
  close_folder (&viewer);
}

static char *
name_image (const char *folder, int number)
{
  return g_strdup_printf ("%s/photo %d.jpg", folder, number);
}

void
sc_bench_folder (ScBench *bench)
{
  g_autofree char *photo =
      g_build_filename (g_getenv ("SEEDCUT_DATA_DIR"), "objects", "images", "000822.jpg", NULL);
  g_autoptr (GBytes) contents = sc_read_file (photo, NULL);
  g_autofree char *folder = g_dir_make_tmp ("seedcut-bench-XXXXXX", NULL),
                  *first = name_image (folder, 0);
  gboolean made = contents != NULL && sc_write_file (first, contents, NULL);
  int count = 1;

  for (int size = 1000; made && size <= 10000; size *= 10)
    {
      for (; made && count < size; count++)
        {
          g_autofree char *path = name_image (folder, count);

          made = link (first, path) == 0;
        }
      if (made)
        measure (bench, folder, count);
    }
  sc_bench_check (bench, made, "folder to first frame", folder);
  while (count-- > 0)
    {
      g_autofree char *path = name_image (folder, count);

      g_unlink (path);
    }
  g_rmdir (folder);
}
