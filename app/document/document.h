/* Everything that decides the result. A document does not change once it is shared: an edit is a
 * changed copy, which is cheap because copies share their parts. */
#pragma once

#include "app/document/image.h"
#include "app/document/params.h"
#include "app/document/stroke.h"

typedef struct
{
  ScImage *image; /* NULL only in a recipe */
  ScParams params;
  GBytes *base_seeds; /* an imported ScSeed a pixel, under the strokes; may be NULL */
  ScStroke *strokes;  /* the latest; may be NULL */
  GBytes *base_mask;  /* an imported 0 or 255 a pixel, to start from; may be NULL */
  ScRect box;         /* outside is background; empty for none */
  GBytes *locked;     /* the ScColor entries that the palette starts with; may be NULL */
  guint serial;       /* larger in later copies */
} ScDocument;

ScDocument *sc_document_new (ScImage *image);
ScDocument *sc_document_copy (const ScDocument *document);
ScDocument *sc_document_ref (ScDocument *document);
void sc_document_unref (ScDocument *document);

/* For a copy that is not shared yet. These take over the caller's reference, and accept NULL. */
void sc_document_take_strokes (ScDocument *document, ScStroke *strokes);
void sc_document_take_base_seeds (ScDocument *document, GBytes *seeds);
void sc_document_take_base_mask (ScDocument *document, GBytes *mask);
void sc_document_take_locked (ScDocument *document, GBytes *colors);
/* Takes the settings and the locked colours of `recipe`. */
void sc_document_adopt_settings (ScDocument *document, const ScDocument *recipe);

int sc_document_count_locked (const ScDocument *document);
const ScColor *sc_document_get_locked (const ScDocument *document);
/* Whether two documents ask the same of a stage, strokes and imported marks aside. */
gboolean sc_document_stage_equal (const ScDocument *one, const ScDocument *other, ScStage stage);

/* Whether anything tells the object from the background. */
gboolean sc_document_has_marks (const ScDocument *document);

/* Whether it has marks, and Cut Out is on. */
gboolean sc_document_asks_for_cut (const ScDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScDocument, sc_document_unref)
