/* What a search has found, and making objects of it beside the user's corrections. */
#pragma once

#include "app/document/document.h"

typedef struct
{
  ScDocument *searched;
  ScLesson lesson;
  GPtrArray *regions;
} ScFinds;

void sc_finds_free (ScFinds *finds);

/* Whether they are of the document's image and examples. Its sliders may have moved on. */
gboolean sc_finds_suit (const ScFinds *finds, const ScDocument *document);
/* Replaces the finds of a document that they suit, and that is not shared yet. */
gboolean sc_finds_adopt (const ScFinds *finds, ScDocument *document, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScFinds, sc_finds_free)
