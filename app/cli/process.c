#include "config.h"

#include "app/cli/process.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "app/io/outputs.h"

#define SMALLEST_MAPPED_BYTES (128 << 10)

static gpointer
await_signal (gpointer signals)
{
  int number = SIGTERM;

  sigwait (signals, &number);
  sc_outputs_abandon_all ();
  pthread_sigmask (SIG_UNBLOCK, signals, NULL);
  raise (number);
  return NULL;
}

static void
watch_signals (void)
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
  static sigset_t signals;

  /* Those that the caller ignores, as nohup does, stay ignored. */
  sigemptyset (&signals);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction action;

      if (sigaction (numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
        sigaddset (&signals, numbers[i]);
    }
  pthread_sigmask (SIG_BLOCK, &signals, NULL);
  g_thread_unref (g_thread_new ("sc-signals", await_signal, &signals));

  /* A reader that has gone should fail the write. */
  signal (SIGPIPE, SIG_IGN);
}

/* Large allocations are checked, but GLib aborts when a small one or a thread is refused. */
static void
on_glib_error (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (strstr (message, "failed to allocate") == NULL && strstr (message, "thread") == NULL)
    {
      g_log_default_handler (domain, level, message, data);
      return;
    }
  sc_outputs_abandon_all ();
  fprintf (stderr, "seedcut-cli: %s\n", _ ("There is not enough free memory"));
  _exit (EXIT_FAILURE);
}

/* An output would take a closed stream's number, and get its text. These fail every write. */
static void
fill_closed_streams (void)
{
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl (stream, F_GETFD) < 0)
      open ("/dev/null", O_RDONLY);
}

static gboolean
is_limited (int resource)
{
  struct rlimit limit;

  return getrlimit (resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

void
sc_process_prepare (void)
{
  /* Each thread's own arena would take 64 MB of a limited address space, and large blocks in the
   * heap would leave gaps for the next image. */
  if (is_limited (RLIMIT_AS) || is_limited (RLIMIT_DATA))
    {
      mallopt (M_ARENA_MAX, 1);
      mallopt (M_MMAP_THRESHOLD, SMALLEST_MAPPED_BYTES);
    }
  fill_closed_streams ();
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                     on_glib_error, NULL);
  watch_signals ();
}
