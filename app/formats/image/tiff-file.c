#include "app/formats/image/tiff-file.h"

#include "app/io/cursor.h"

/* libtiff reads a page's directory back, to link the next one to it. */
static tmsize_t
read_back (ScTiffFile *file, void *data, tmsize_t size)
{
  GMemoryOutputStream *written = G_MEMORY_OUTPUT_STREAM (file->stream);
  goffset at = g_seekable_tell (file->stream);

  if (size <= 0 || at + size > (goffset) g_memory_output_stream_get_data_size (written))
    return 0;
  memcpy (data, (const char *) g_memory_output_stream_get_data (written) + at, size);
  g_seekable_seek (file->stream, size, G_SEEK_CUR, NULL, NULL);
  return size;
}

static tmsize_t
on_read (thandle_t handle, void *data, tmsize_t size)
{
  ScTiffFile *file = handle;

  return file->contents != NULL
             ? g_input_stream_read (G_INPUT_STREAM (file->stream), data, size, NULL, NULL)
             : read_back (file, data, size);
}

static tmsize_t
on_write (thandle_t handle, void *data, tmsize_t size)
{
  ScTiffFile *file = handle;

  return file->contents == NULL
             ? g_output_stream_write (G_OUTPUT_STREAM (file->stream), data, size, NULL, NULL)
             : -1;
}

static toff_t
on_seek (thandle_t handle, toff_t offset, int whence)
{
  ScTiffFile *file = handle;

  return g_seekable_seek (file->stream, (goffset) offset,
                          whence == SEEK_SET   ? G_SEEK_SET
                          : whence == SEEK_CUR ? G_SEEK_CUR
                                               : G_SEEK_END,
                          NULL, NULL)
             ? (toff_t) g_seekable_tell (file->stream)
             : (toff_t) -1;
}

static int
on_close (thandle_t handle G_GNUC_UNUSED)
{
  return 0;
}

static toff_t
on_size (thandle_t handle)
{
  ScTiffFile *file = handle;

  return file->contents != NULL
             ? g_bytes_get_size (file->contents)
             : g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (file->stream));
}

static int
on_map (thandle_t handle, void **data, toff_t *size)
{
  ScTiffFile *file = handle;

  *size = on_size (handle);
  *data = file->contents != NULL ? (void *) g_bytes_get_data (file->contents, NULL) : NULL;
  return *data != NULL;
}

G_GNUC_PRINTF (4, 0)
static int
on_error (TIFF *tiff G_GNUC_UNUSED, void *handle, const char *module G_GNUC_UNUSED,
          const char *format, va_list arguments)
{
  ScTiffFile *file = handle;

  if (file->problem == NULL)
    file->problem = g_strdup_vprintf (format, arguments);
  return TRUE;
}

/* Most warnings are about tags, but some codecs only warn when their data makes no sense. */
G_GNUC_PRINTF (4, 0)
static int
on_warning (TIFF *tiff, void *handle, const char *module, const char *format, va_list arguments)
{
  ScTiffFile *file = handle;

  file->guessed_extra |= strstr (format, "channels as ExtraSamples") != NULL;
  if (module != NULL
      && g_regex_match_simple ("^(JPEGLib|LibJpeg|Fax.Decode|PackBits)", module, 0, 0))
    on_error (tiff, handle, module, format, arguments);
  return TRUE;
}

static ScTiffFile *
open_stream (gpointer stream, GBytes *contents, const char *mode)
{
  ScTiffFile *file = g_new (ScTiffFile, 1);
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc ();

  *file = (ScTiffFile){ .stream = g_object_ref (stream), .contents = contents };
  TIFFOpenOptionsSetErrorHandlerExtR (options, on_error, file);
  TIFFOpenOptionsSetWarningHandlerExtR (options, on_warning, file);
  file->tiff = TIFFClientOpenExt ("TIFF", mode, file, on_read, on_write, on_seek, on_close, on_size,
                                  on_map, NULL, options);
  TIFFOpenOptionsFree (options);
  return file;
}

ScTiffFile *
sc_tiff_file_read (GBytes *contents)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (contents);

  return open_stream (stream, contents, "r");
}

ScTiffFile *
sc_tiff_file_write (GOutputStream *stream, gboolean big)
{
  return open_stream (stream, NULL, big ? "w8" : "w");
}

void
sc_tiff_file_free (ScTiffFile *file)
{
  g_clear_pointer (&file->tiff, TIFFClose);
  g_object_unref (file->stream);
  g_free (file->problem);
  g_free (file);
}

int
sc_tiff_get_short (const ScTiffFile *file, ttag_t tag, int otherwise)
{
  guint16 value = 0;

  return TIFFGetFieldDefaulted (file->tiff, tag, &value) ? value : otherwise;
}

void
sc_tiff_verify_block (ScTiffFile *file, guint32 index, gsize decoded_size)
{
  int compression = sc_tiff_get_short (file, TIFFTAG_COMPRESSION, COMPRESSION_NONE);

  if (file->problem != NULL
      || (compression != COMPRESSION_ADOBE_DEFLATE && compression != COMPRESSION_DEFLATE)
      || sc_tiff_get_short (file, TIFFTAG_FILLORDER, FILLORDER_MSB2LSB) != FILLORDER_MSB2LSB)
    return;

  g_autoptr (GZlibDecompressor) zlib = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  g_autoptr (GError) problem = NULL;
  ScCursor contents = sc_cursor_new (file->contents);

  sc_cursor_take (&contents, TIFFGetStrileOffset (file->tiff, index));

  ScCursor block = sc_cursor_take (&contents, TIFFGetStrileByteCount (file->tiff, index));
  guint8 discarded[1 << 16];
  gsize read = 0, written = 0;

  for (gsize total = 0; block.left > 0 && total <= 2 * decoded_size; total += written)
    {
      if (g_converter_convert (G_CONVERTER (zlib), block.at, block.left, discarded,
                               sizeof discarded, G_CONVERTER_NO_FLAGS, &read, &written, &problem)
          != G_CONVERTER_CONVERTED)
        break;
      sc_cursor_take (&block, read);
    }
  if (problem != NULL && problem->code == G_IO_ERROR_INVALID_DATA)
    file->problem = g_strdup (problem->message);
}
