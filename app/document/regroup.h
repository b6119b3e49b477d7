/* Edits that make objects out of masks: importing, merging and splitting. They need a document that
 * is not shared yet, which is to be thrown away if they fail. */
#pragma once

#include "app/document/document.h"

/* What a mask file holds. */
typedef struct
{
  ScLabels *labels;
  ScLabels *undecided; /* each object's share of the void pixels; may be NULL */
  gboolean has_ids;    /* FALSE if it only tells one object from the background */
} ScMaskImport;

void sc_mask_import_free (ScMaskImport *import);

/* Gives each id's mask to the object with that id, which is added if need be. A mask without ids
 * goes to the selected object. */
gboolean sc_regroup_import (ScDocument *document, const ScMaskImport *import, GError **error);

/* In these three, `labels` is the document's result. */

/* The first object takes in the others. */
gboolean sc_regroup_merge (ScDocument *document, const ScLabels *labels, const int *ids, int count,
                           GError **error);
/* The object keeps its largest connected part, and each other part becomes an object. */
gboolean sc_regroup_split (ScDocument *document, const ScLabels *labels, int id, GError **error);
/* Each object that the line between two pixels runs most of the way through becomes two. */
gboolean sc_regroup_slice (ScDocument *document, const ScLabels *labels, ScDab from, ScDab to,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScMaskImport, sc_mask_import_free)
