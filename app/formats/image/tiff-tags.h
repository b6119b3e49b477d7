/* Metadata from and to the tags of the current directory. */

#pragma once

#include "app/document/metadata.h"
#include "app/formats/image/tiff-file.h"

/* With ImageJ's `unit`, the resolution is a pixel size. */
void sc_tiff_read_tags (ScTiffFile *file, const char *unit, ScMetadata *metadata);
void sc_tiff_write_tags (ScTiffFile *file, const ScMetadata *metadata, int n_pages);

/* The tag's values, or NULL unless they are of that type. TIFF_ANY takes any type. */
GBytes *sc_tiff_get_array (ScTiffFile *file, ttag_t tag, TIFFDataType type);
