/* A stack's pages share a document's settings, and each has objects of its own. */
#pragma once

#include "app/document/document.h"

/* The work on a page that is not the open one. It does not change once it is shared. */
typedef struct
{
  int number;
  ScRect bounds;
  ScDocument *work; /* without an image; only its objects, examples and other marks count */
} ScPage;

GPtrArray *sc_pages_new (void);
/* Takes over `work`. Numbers are added in rising order. */
void sc_pages_add (GPtrArray *pages, int number, ScRect bounds, ScDocument *work);

/* A copy that shows another page or channel of its file. Fails if that page has changed its size
 * under its work. */
ScDocument *sc_pages_turn (const ScDocument *document, ScImage *image, GError **error);
