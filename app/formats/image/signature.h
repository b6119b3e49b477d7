/* Tells formats apart, and reads the little that must be known before a decoder starts. */

#pragma once

#include "app/formats/image/reading.h"

typedef struct
{
  gint64 width, height;     /* 0 where the decoder's own look at the header is cheap */
  int maximum;              /* of a sample, in PNM; else 0 */
  gint64 dots_per_meter[2]; /* in BMP */
  gboolean is_empty;        /* it states a size of 0 */
} ScHeader;

typedef struct
{
  const char *name;
  gsize offset;
  const char *magic;
  ScReader *read;
  const char *loader; /* of libvips */
  ScHeader (*peek) (const guint8 *data, gsize size);
} ScSignature;

/* NULL for an unknown format. */
const ScSignature *sc_signature_find (GBytes *contents);
ScHeader sc_signature_peek (const ScSignature *signature, GBytes *contents);
