/* Find Similar's part of a document. But for the first, these need one that is not shared yet. */
#pragma once

#include "app/document/document.h"

/* Whether the finds are not those of the examples and settings. */
gboolean sc_search_is_due (const ScDocument *document);

/* Switches it on. Objects that are only drawn, clicked or boxed become the examples. */
void sc_search_begin (ScDocument *document);
/* Switches it off. The finds go, and the examples become an object again. */
void sc_search_end (ScDocument *document);
/* Switches it off, and keeps the finds as ordinary objects. */
void sc_search_keep_finds (ScDocument *document);

/* Returns the examples for changing. */
ScPrompts *sc_search_edit_examples (ScDocument *document);
void sc_search_remove_finds (ScDocument *document);
/* Keeps finds away from where those objects are, which are about to be deleted. */
void sc_search_reject (ScDocument *document, const int *ids, int count);

/* Adds an object of the finds' class. An `id` of 0 takes the next one. */
ScObject *sc_search_add_object (ScDocument *document, int id, ScRegion *mask, GError **error);
