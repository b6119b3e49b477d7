/* Everything that decides the result. A document does not change once it is shared: an edit is a
 * changed copy, which is cheap because copies share their parts. */
#pragma once

#include "app/document/image.h"
#include "app/document/params.h"
#include "app/document/stroke.h"

typedef struct
{
  ScImage *image;
  ScParams params;
  GBytes *base_seeds; /* an imported ScSeed a pixel, under the strokes; may be NULL */
  ScStroke *strokes;  /* the latest; may be NULL */
  guint serial;       /* larger in later copies */
} ScDocument;

ScDocument *sc_document_new (ScImage *image);
ScDocument *sc_document_copy (const ScDocument *document);
ScDocument *sc_document_ref (ScDocument *document);
void sc_document_unref (ScDocument *document);

/* For a copy that is not shared yet. Both take over the caller's reference, and accept NULL. */
void sc_document_take_strokes (ScDocument *document, ScStroke *strokes);
void sc_document_take_base_seeds (ScDocument *document, GBytes *seeds);

/* Whether anything tells the object from the background. */
gboolean sc_document_has_marks (const ScDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScDocument, sc_document_unref)
