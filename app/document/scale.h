/* How large a pixel is in the world. */
#pragma once

#include "app/document/metadata.h"

typedef struct
{
  double size[2]; /* across and down; 0 if unknown */
  char unit[sizeof (ScMetadata){ 0 }.unit];
} ScScale;

ScScale sc_scale_of_file (const ScMetadata *metadata);
/* Leaves the metadata alone if the scale is unknown. */
void sc_scale_write (const ScScale *scale, ScMetadata *metadata);
/* Reads a length such as "0.65 µm" as the size of a square pixel. A bare number is in µm. */
gboolean sc_scale_parse (const char *text, ScScale *scale, GError **error);

/* For people. An unknown scale is in pixels. */
const char *sc_scale_show_unit (const ScScale *scale);
