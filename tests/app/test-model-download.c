/* Downloads from a hub on the loopback interface, which redirects as the real one does. */
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "app/model/download-task.h"
#include "tests/support/support.h"

#define SIZE 700000
#define PART 300000
#define RANGE_HEADER "Range: bytes="

typedef struct
{
  gboolean ignores_ranges;
  gboolean stalls; /* where it would hang up, it waits for the client to */
  int stops_at;    /* 0 for the end */
  int stated_size; /* 0 for the true one */
  int status;      /* 0 for success */
} Manner;

typedef struct
{
  ScModelInfo model;
  char *contents, *sha256;
  GSocketListener *listener;
  GCancellable *closing;
  GThread *thread;

  GMutex lock; /* for what follows */
  Manner manner;
  int requests;
  int last_start;
} Hub;

static void
answer (Hub *hub, GIOStream *connection)
{
  g_autoptr (GDataInputStream) in =
      g_data_input_stream_new (g_io_stream_get_input_stream (connection));
  GOutputStream *out = g_io_stream_get_output_stream (connection);
  gboolean is_stored = FALSE;
  int start = 0;

  for (gboolean more = TRUE; more;)
    {
      g_autofree char *line = g_data_input_stream_read_line (in, NULL, hub->closing, NULL);

      more = line != NULL && strlen (line) > 1;
      is_stored |= more && g_str_has_prefix (line, "GET /stored ");
      if (more && g_str_has_prefix (line, RANGE_HEADER))
        start = (int) g_ascii_strtoll (line + strlen (RANGE_HEADER), NULL, 10);
    }
  if (!is_stored)
    {
      g_output_stream_printf (out, NULL, NULL, NULL,
                              "HTTP/1.1 302 Found\r\nLocation: /stored\r\nContent-Length: 0\r\n"
                              "Connection: close\r\n\r\n");
      return;
    }

  g_mutex_lock (&hub->lock);
  Manner manner = hub->manner;
  hub->requests++;
  hub->last_start = start;
  g_mutex_unlock (&hub->lock);

  int size = manner.stated_size != 0 ? manner.stated_size : SIZE;
  int end = manner.stops_at != 0 ? manner.stops_at : MIN (size, SIZE);
  int success = start > 0 && !manner.ignores_ranges ? 206 : 200;

  start = success == 206 ? start : 0;
  g_output_stream_printf (out, NULL, NULL, NULL,
                          "HTTP/1.1 %d Status\r\nContent-Range: bytes %d-%d/%d\r\n"
                          "Content-Length: %d\r\nConnection: close\r\n\r\n",
                          manner.status != 0 ? manner.status : success, start, size - 1, size,
                          size - start);
  g_output_stream_write_all (out, hub->contents + start, end - start, NULL, hub->closing, NULL);
  if (manner.stalls)
    g_data_input_stream_read_byte (in, hub->closing, NULL);
}

static gpointer
serve (gpointer data)
{
  Hub *hub = data;

  for (;;)
    {
      g_autoptr (GSocketConnection) connection =
          g_socket_listener_accept (hub->listener, NULL, hub->closing, NULL);

      if (connection == NULL)
        return NULL;
      answer (hub, G_IO_STREAM (connection));
    }
}

/* There is one, since the environment that names it cannot change once there are threads. */
static Hub hub;

static void
open_hub (void)
{
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) address = NULL;

  hub.contents = g_malloc (SIZE);
  for (int i = 0; i < SIZE; i++)
    hub.contents[i] = (char) g_random_int ();
  hub.sha256 = g_compute_checksum_for_string (G_CHECKSUM_SHA256, hub.contents, SIZE);
  hub.model = (ScModelInfo){ .repository = "a/b", "c", SIZE, hub.sha256 };
  hub.listener = g_socket_listener_new ();
  hub.closing = g_cancellable_new ();
  g_assert_true (g_socket_listener_add_address (hub.listener, any_port, G_SOCKET_TYPE_STREAM,
                                                G_SOCKET_PROTOCOL_TCP, NULL, &address, NULL));

  g_autofree char *endpoint = g_strdup_printf (
      "http://127.0.0.1:%d", g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address)));

  g_setenv ("HF_ENDPOINT", endpoint, TRUE);
  hub.thread = g_thread_new ("hub", serve, &hub);
}

static void
behave (Manner manner)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&hub.lock);

  hub.manner = manner;
  hub.requests = 0;
}

static void
assert_requests (int count, int last_start)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&hub.lock);

  g_assert_cmpint (hub.requests, ==, count);
  g_assert_true (count == 0 || hub.last_start == last_start);
}

static int
count_files (void)
{
  g_autofree char *path = sc_model_folder (NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  int count = 0;

  while (folder != NULL && g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

static void
put_file (const char *name, const char *contents, gssize size)
{
  g_autofree char *folder = sc_model_folder (NULL);
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, contents, size, NULL));
}

static gpointer
download (gpointer unused G_GNUC_UNUSED)
{
  g_autoptr (GError) error = NULL;

  sc_model_download_as (&hub.model, NULL, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  return NULL;
}

static void
assert_installs (void)
{
  download (NULL);

  g_autoptr (GBytes) file = sc_model_map (NULL, NULL);

  g_assert_cmpmem (g_bytes_get_data (file, NULL), g_bytes_get_size (file), hub.contents, SIZE);
  g_assert_cmpint (count_files (), ==, 1);
}

static void
assert_fails (const ScModelInfo *model, ScModelError code, const char *words, goffset kept)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (sc_model_download_as (model, NULL, NULL, NULL, NULL, &error));
  g_assert_error (error, SC_MODEL_ERROR, (int) code);
  g_assert_nonnull (strstr (error->message, words));
  g_assert_false (sc_model_is_installed (NULL));
  g_assert_cmpint (sc_model_partial_size (NULL), ==, kept);
  g_assert_cmpint (count_files (), ==, kept > 0);
}

static void
test_installs_once_and_removes (void)
{
  g_autoptr (GError) error = NULL;

  behave ((Manner){ 0 });
  assert_installs ();
  assert_installs ();
  assert_requests (1, 0);

  put_file (SC_MODEL_FILE ".part", "left", -1);
  put_file ("notes.txt", "mine", -1);
  g_assert_true (sc_model_remove (NULL, NULL) && sc_model_remove (NULL, NULL));
  g_assert_cmpint (count_files (), ==, 1);
  g_assert_null (sc_model_map (NULL, &error));
  g_assert_error (error, SC_MODEL_ERROR, SC_MODEL_ERROR_MISSING);
}

static void
assert_resumes (Manner manner)
{
  behave ((Manner){ .stops_at = PART });
  assert_fails (&hub.model, SC_MODEL_ERROR_NETWORK, "connection was lost", PART);
  behave (manner);
  assert_installs ();
  assert_requests (1, PART);
}

static void
test_resumes (void)
{
  assert_resumes ((Manner){ 0 });
}

static void
test_resumes_without_ranges (void)
{
  assert_resumes ((Manner){ .ignores_ranges = TRUE });
}

static void
test_wrong_answers_keep_the_part (void)
{
  put_file (SC_MODEL_FILE ".part", hub.contents, PART);
  behave ((Manner){ .status = 404, .stalls = TRUE, .stops_at = PART + 1 });
  assert_fails (&hub.model, SC_MODEL_ERROR_NETWORK, "404 Not Found", PART);
  behave ((Manner){ .stated_size = 500, .ignores_ranges = TRUE });
  assert_fails (&hub.model, SC_MODEL_ERROR_DAMAGED, "wrong size", PART);
  behave ((Manner){ .stated_size = SIZE + 1 });
  assert_fails (&hub.model, SC_MODEL_ERROR_DAMAGED, "wrong size", PART);
}

static void
test_wrong_checksum (void)
{
  ScModelInfo other = hub.model;

  other.sha256 = sc_model_info ()->sha256;
  behave ((Manner){ 0 });
  assert_fails (&other, SC_MODEL_ERROR_DAMAGED, "checksum", 0);
  assert_requests (1, 0);
}

static void
test_leftover_parts (void)
{
  g_autofree char *zeros = g_malloc0 (SIZE + 1);
  const struct
  {
    const char *contents;
    int size, requests;
  } parts[] = { { zeros, PART, 2 }, { zeros, SIZE + 1, 1 }, { hub.contents, SIZE, 0 } };

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      sc_model_remove (NULL, NULL);
      put_file (SC_MODEL_FILE ".part", parts[i].contents, parts[i].size);
      behave ((Manner){ 0 });
      assert_installs ();
      assert_requests (parts[i].requests, 0);
    }
}

/* A limit on the size of files stands for a full disk. */
static void
test_full_disk (void)
{
  struct rlimit usual;

  signal (SIGXFSZ, SIG_IGN);
  behave ((Manner){ 0 });
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ PART, usual.rlim_max });
  assert_fails (&hub.model, SC_MODEL_ERROR_DISK, "cannot be written", 0);
  setrlimit (RLIMIT_FSIZE, &usual);
  assert_installs ();
}

static void
test_several_at_once (void)
{
  GThread *threads[4];

  behave ((Manner){ 0 });
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("download", download, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
  assert_installs ();
  assert_requests (1, 0);
}

typedef struct
{
  GCancellable *cancellable;
  goffset done;
  GError *error;
} Watcher;

static void
on_progress (goffset done, goffset total, gpointer data)
{
  Watcher *watcher = data;

  g_assert_true (g_main_context_is_owner (NULL));
  g_assert_false (g_cancellable_is_cancelled (watcher->cancellable));
  g_assert_cmpint (total, ==, sc_model_info ()->size);
  watcher->done = done;
}

static void
on_finished (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer watcher)
{
  g_assert_false (sc_model_download_finish (result, &((Watcher *) watcher)->error));
}

/* The first download stalls, and the second waits for it and shows its progress. */
static void
test_cancels_in_the_background (void)
{
  Watcher watchers[2] = { { g_cancellable_new () }, { g_cancellable_new () } };

  behave (
      (Manner){ .stalls = TRUE, .stops_at = PART, .stated_size = (int) sc_model_info ()->size });
  for (int i = 0; i < 2; i++)
    {
      sc_model_download_async (NULL, on_progress, watchers[i].cancellable, on_finished,
                               &watchers[i]);
      while (watchers[i].done < (i == 0 ? 1 : PART))
        g_main_context_iteration (NULL, TRUE);
    }
  g_assert_true (sc_model_remove (NULL, NULL));
  for (int i = 1; i >= 0; i--)
    {
      g_cancellable_cancel (watchers[i].cancellable);
      while (watchers[i].error == NULL)
        g_main_context_iteration (NULL, TRUE);
      g_assert_error (watchers[i].error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_error_free (watchers[i].error);
      g_object_unref (watchers[i].cancellable);
    }
  behave ((Manner){ 0 });
  assert_installs ();
  assert_requests (1, PART);
}

int
main (int argc, char **argv)
{
  g_unsetenv ("SEEDCUT_MODEL_DIR");
  g_setenv ("GIO_USE_PROXY_RESOLVER", "dummy", TRUE);
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  sc_test_init (&argc, &argv);
  sc_test_add_isolated ("/download/installs-once-and-removes", test_installs_once_and_removes);
  sc_test_add_isolated ("/download/resumes", test_resumes);
  sc_test_add_isolated ("/download/resumes-without-ranges", test_resumes_without_ranges);
  sc_test_add_isolated ("/download/wrong-answers-keep-the-part", test_wrong_answers_keep_the_part);
  sc_test_add_isolated ("/download/wrong-checksum", test_wrong_checksum);
  sc_test_add_isolated ("/download/leftover-parts", test_leftover_parts);
  sc_test_add_isolated ("/download/full-disk", test_full_disk);
  sc_test_add_isolated ("/download/several-at-once", test_several_at_once);
  sc_test_add_isolated ("/download/cancels-in-the-background", test_cancels_in_the_background);
  open_hub ();

  int status = g_test_run ();

  g_cancellable_cancel (hub.closing);
  g_thread_join (hub.thread);
  return status;
}
