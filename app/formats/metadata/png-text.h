/* What a PNG's text chunks say about its author and rights. */
#pragma once

#include "app/document/metadata.h"

/* Adds what `metadata` lacks. Other keys are ignored. */
void sc_png_text_read (const char *key, const char *text, ScMetadata *metadata);
