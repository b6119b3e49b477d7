/* libtiff on a file in memory, with its messages kept from the terminal. */

#pragma once

#include <gio/gio.h>
#include <tiffio.h>

typedef struct
{
  TIFF *tiff; /* NULL if it did not open */
  GSeekable *stream;
  GBytes *contents;       /* NULL when writing */
  char *problem;          /* the first error, or warning of damage, since this was cleared */
  gboolean guessed_extra; /* libtiff has made up the directory's ExtraSamples tag */
} ScTiffFile;

ScTiffFile *sc_tiff_file_read (GBytes *contents);
ScTiffFile *sc_tiff_file_write (GOutputStream *stream, gboolean big);
void sc_tiff_file_free (ScTiffFile *file);

/* A tag of one 16-bit number, or its default, or `otherwise`. */
int sc_tiff_get_short (const ScTiffFile *file, ttag_t tag, int otherwise);

/* libtiff stops inflating once a strip or tile is full, and so misses its checksum. This reads on,
 * and leaves a mismatch in `problem`. */
void sc_tiff_verify_block (ScTiffFile *file, guint32 index, gsize decoded_size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScTiffFile, sc_tiff_file_free)
