#include "config.h"

#include "app/model/download.h"

#include <glib/gi18n-lib.h>
#include <libsoup/soup.h>

#include "app/model/partial.h"

#define DEFAULT_ENDPOINT "https://huggingface.co"
#define CHUNK_BYTES (1 << 18)
#define PATIENCE_SECONDS 60
#define PROGRESS_INTERVAL_US (100 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  const ScModelInfo *model;
  const char *path;
  ScDownloadProgress progress;
  gpointer data;
  GCancellable *cancellable;
  ScPartial *partial;
  gint64 next_report;
} Download;

static gboolean fail (GError **error, ScModelError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

static gboolean
fail (GError **error, ScModelError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (SC_MODEL_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}

/* A disk that is full gets its space back. */
static gboolean
fail_to_write (Download *download, const GError *cause, GError **error)
{
  g_autofree char *shown = g_filename_display_name (download->path);
  g_autofree char *size = g_format_size (download->model->size);

  if (download->partial != NULL)
    sc_partial_empty (download->partial, NULL);
  return fail (error, SC_MODEL_ERROR_DISK, _ ("The model (%s) cannot be written to %s: %s"), size,
               shown, cause->message);
}

static gboolean
fail_as_other_file (GError **error)
{
  return fail (error, SC_MODEL_ERROR_DAMAGED,
               _ ("The server sent a file of the wrong size. The network may need a login."));
}

static void
report (Download *download, goffset done)
{
  gint64 now = g_get_monotonic_time ();

  if (download->progress == NULL || (now < download->next_report && done < download->model->size))
    return;
  download->next_report = now + PROGRESS_INTERVAL_US;
  download->progress (done, download->model->size, download->data);
}

/* Fails only if the file cannot be read. */
static gboolean
compare_checksum (const Download *download, const char *path, gboolean *matches, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GFileInputStream) stream = g_file_read (file, download->cancellable, &cause);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree guint8 *chunk = g_malloc (CHUNK_BYTES);

  for (gssize size = CHUNK_BYTES; size > 0 && cause == NULL;)
    {
      size = g_input_stream_read (G_INPUT_STREAM (stream), chunk, CHUNK_BYTES,
                                  download->cancellable, &cause);
      g_checksum_update (checksum, chunk, MAX (size, 0));
    }
  *matches = g_str_equal (g_checksum_get_string (checksum), download->model->sha256);
  return cause == NULL || fail (error, SC_MODEL_ERROR_DISK, "%s", cause->message);
}

/* It may be a model that the user chose, so it stays. */
static gboolean
check_installed (const Download *download, GError **error)
{
  g_autofree char *shown = g_filename_display_name (download->path);
  gboolean matches = FALSE;

  return compare_checksum (download, download->path, &matches, error)
         && (matches
             || fail (error, SC_MODEL_ERROR_DAMAGED,
                      _ ("%s is damaged, or is another model. Remove it to download again."),
                      shown));
}

const char *
sc_model_endpoint (void)
{
  const char *chosen = g_getenv ("HF_ENDPOINT");

  return chosen != NULL && *chosen != '\0' ? chosen : DEFAULT_ENDPOINT;
}

static SoupMessage *
new_request (const Download *download, GError **error)
{
  g_autofree char *address =
      g_build_path ("/", sc_model_endpoint (), download->model->repository, "resolve",
                    download->model->revision, SC_MODEL_FILE, NULL);
  const char *scheme = g_uri_peek_scheme (address);
  SoupMessage *message = g_strcmp0 (scheme, "https") == 0 || g_strcmp0 (scheme, "http") == 0
                             ? soup_message_new (SOUP_METHOD_GET, address)
                             : NULL;

  if (message == NULL)
    {
      fail (error, SC_MODEL_ERROR_NETWORK, _ ("HF_ENDPOINT must be an address such as %s"),
            DEFAULT_ENDPOINT);
      return NULL;
    }
  /* Ranges count the bytes of the file itself. */
  soup_message_disable_feature (message, SOUP_TYPE_CONTENT_DECODER);
  if (download->partial->size > 0)
    soup_message_headers_set_range (soup_message_get_request_headers (message),
                                    download->partial->size, -1);
  return message;
}

static const char *
host_of (SoupMessage *message)
{
  return g_uri_get_host (soup_message_get_uri (message));
}

/* A server that ignores the range sends the whole file. */
static gboolean
accept_response (Download *download, SoupMessage *message, GError **error)
{
  SoupMessageHeaders *headers = soup_message_get_response_headers (message);
  guint status = soup_message_get_status (message);
  goffset first = 0, last = 0, total = 0;
  g_autoptr (GError) cause = NULL;

  if (status == SOUP_STATUS_PARTIAL_CONTENT)
    return (soup_message_headers_get_content_range (headers, &first, &last, &total)
            && first == download->partial->size && (total == download->model->size || total < 0))
           || fail_as_other_file (error);
  if (status != SOUP_STATUS_OK)
    return fail (error, SC_MODEL_ERROR_NETWORK, _ ("%s did not send the model: %u %s"),
                 host_of (message), status, soup_status_get_phrase (status));
  if (soup_message_headers_get_encoding (headers) == SOUP_ENCODING_CONTENT_LENGTH
      && soup_message_headers_get_content_length (headers) != download->model->size)
    return fail_as_other_file (error);
  return sc_partial_empty (download->partial, &cause) || fail_to_write (download, cause, error);
}

static gboolean
receive (Download *download, GInputStream *body, GError **error)
{
  g_autoptr (GError) cause = NULL;

  while (download->partial->size < download->model->size)
    {
      goffset missing = download->model->size - download->partial->size;
      g_autoptr (GBytes) chunk =
          g_input_stream_read_bytes (body, MIN (missing, CHUNK_BYTES), download->cancellable, NULL);

      if (chunk == NULL || g_bytes_get_size (chunk) == 0)
        {
          g_autofree char *done = g_format_size (download->partial->size);
          g_autofree char *total = g_format_size (download->model->size);

          return fail (error, SC_MODEL_ERROR_NETWORK,
                       _ ("The connection was lost after %s of %s. Download again to go on."), done,
                       total);
        }
      if (!sc_partial_append (download->partial, chunk, &cause))
        return fail_to_write (download, cause, error);
      report (download, download->partial->size);
    }
  return TRUE;
}

static gboolean
fetch_rest (Download *download, GError **error)
{
  g_autoptr (SoupMessage) message = new_request (download, error);

  if (message == NULL)
    return FALSE;

  g_autoptr (SoupSession) session = soup_session_new_with_options (
      "user-agent", "Seedcut/" SC_VERSION, "timeout", PATIENCE_SECONDS, NULL);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GInputStream) body =
      soup_session_send (session, message, download->cancellable, &cause);

  if (body == NULL)
    return fail (error, SC_MODEL_ERROR_NETWORK, _ ("The model cannot be fetched from %s: %s"),
                 host_of (message), cause->message);

  gboolean received = accept_response (download, message, error) && receive (download, body, error);
  g_autoptr (GCancellable) hang_up = g_cancellable_new ();

  /* An ordinary close would first read whatever is left of the body. */
  g_cancellable_cancel (hang_up);
  g_input_stream_close (body, hang_up, NULL);
  return received;
}

static gboolean
install (Download *download, GError **error)
{
  gboolean resumed = download->partial->size > 0, matches = FALSE;
  g_autoptr (GError) cause = NULL;

  /* What an earlier download left may be the damaged part, which is worth a second try. */
  for (int tries = resumed ? 2 : 1; tries > 0 && !matches; tries--)
    {
      if ((download->partial->size < download->model->size && !fetch_rest (download, error))
          || !compare_checksum (download, download->partial->path, &matches, error))
        return FALSE;
      if (!(matches ? sc_partial_commit : sc_partial_empty) (download->partial, &cause))
        return fail_to_write (download, cause, error);
    }
  return matches
         || fail (error, SC_MODEL_ERROR_DAMAGED,
                  _ ("The download has the wrong checksum, so it was discarded"));
}

static gboolean
take_turn_and_install (Download *download, GError **error)
{
  while (!g_cancellable_set_error_if_cancelled (download->cancellable, error))
    {
      g_autoptr (GError) cause = NULL;
      g_autoptr (ScPartial) partial = sc_partial_take (download->path, &cause);

      if (g_file_test (download->path, G_FILE_TEST_EXISTS))
        return check_installed (download, error);
      download->partial = partial;
      if (partial != NULL)
        return install (download, error);
      if (!g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
        return fail_to_write (download, cause, error);
      report (download, sc_partial_peek_size (download->path));
      g_usleep (PROGRESS_INTERVAL_US);
    }
  return FALSE;
}

gboolean
sc_model_download_as (const ScModelInfo *model, const char *given, ScDownloadProgress progress,
                      gpointer data, GCancellable *cancellable, GError **error)
{
  g_autofree char *path = sc_model_path (given);
  g_autoptr (GError) problem = NULL;

  if (take_turn_and_install (&(Download){ model, path, progress, data, cancellable }, &problem))
    return TRUE;
  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    g_propagate_error (error, g_steal_pointer (&problem));
  return FALSE;
}

gboolean
sc_model_download (const char *given, ScDownloadProgress progress, gpointer data,
                   GCancellable *cancellable, GError **error)
{
  return sc_model_download_as (sc_model_info (), given, progress, data, cancellable, error);
}
