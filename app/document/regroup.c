#include "config.h"

#include "app/document/regroup.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"

void
sc_mask_import_free (ScMaskImport *import)
{
  sc_labels_unref (import->labels);
  g_clear_pointer (&import->undecided, sc_labels_unref);
  g_free (import);
}

gboolean
sc_regroup_import (ScDocument *document, const ScMaskImport *import, GError **error)
{
  for (guint i = 0; i < import->labels->items->len; i++)
    {
      const ScLabel *label = sc_labels_at (import->labels, i);
      ScObject *object = import->has_ids ? sc_document_edit_or_add (document, label->id, error)
                                         : sc_document_edit_selected (document, error);

      if (object == NULL || !sc_object_check_unlocked (object, error))
        return FALSE;

      ScPrompts *prompts = sc_object_edit_prompts (object);
      sc_region_take (&prompts->mask, sc_region_ref (label->region));
      sc_region_take (&prompts->undecided, import->undecided != NULL ? sc_region_ref (
                                               sc_labels_get_region (import->undecided, label->id))
                                                                     : NULL);
    }
  if (import->has_ids && import->labels->items->len > 0)
    document->selected = sc_labels_at (import->labels, 0)->id;
  document->params.value[SC_PARAM_CUT] = TRUE;
  return TRUE;
}

static void
add_object_strokes (GArray *spans, const ScDocument *document, const ScObject *object)
{
  g_auto (ScMarks) marks = sc_prompts_paint (object->prompts, sc_document_bounds (document));

  sc_spans_add_region (spans, marks.object);
}

/* The object strokes stay, because they keep the neighbours out. */
static void
fix_shape (ScObject *object, ScRegion *shape, const ScRegion *object_strokes)
{
  ScPrompts *prompts = sc_object_reset_prompts (object);

  prompts->mask = sc_region_ref (shape);
  prompts->imported.object = sc_region_intersect (shape, object_strokes);
  sc_object_set_param (object, SC_PARAM_FILL_HOLES, FALSE);
}

gboolean
sc_regroup_merge (ScDocument *document, const ScLabels *labels, const int *ids, int count,
                  GError **error)
{
  if (count < 2)
    return sc_fail (error, _ ("Choose two or more objects to merge"));
  for (int i = 0; i < count; i++)
    if (!sc_object_check_unlocked (sc_document_find_object (document, ids[i]), error))
      return FALSE;

  GArray *covered = sc_spans_new (), *stroked = sc_spans_new ();
  for (int i = 0; i < count; i++)
    {
      sc_spans_add_region (covered, sc_labels_get_region (labels, ids[i]));
      add_object_strokes (stroked, document, sc_document_find_object (document, ids[i]));
      if (i > 0)
        sc_document_remove_object (document, ids[i]);
    }

  g_autoptr (ScRegion) shape = sc_region_new (covered);
  g_autoptr (ScRegion) strokes = sc_region_new (stroked);
  fix_shape (sc_document_edit_object (document, ids[0]), shape, strokes);
  document->selected = ids[0];
  return TRUE;
}

gboolean
sc_regroup_split (ScDocument *document, const ScLabels *labels, int id, GError **error)
{
  g_autoptr (GPtrArray) parts = sc_region_split (sc_labels_get_region (labels, id));
  ScObject *whole = sc_document_edit_object (document, id);
  g_autofree char *title = sc_object_dup_title (whole);

  if (!sc_object_check_unlocked (whole, error))
    return FALSE;
  if (parts->len < 2)
    return sc_fail (error, _ ("“%s” has no separate parts"), title);

  g_auto (ScMarks) marks = sc_prompts_paint (whole->prompts, sc_document_bounds (document));
  fix_shape (whole, parts->pdata[0], marks.object);
  for (guint i = 1; i < parts->len; i++)
    {
      ScObject *part = sc_document_add_object (document, 0, error);

      if (part == NULL)
        return FALSE;
      part->class_name = g_strdup (whole->class_name);
      part->params = whole->params;
      fix_shape (part, parts->pdata[i], marks.object);
    }
  document->selected = id;
  return TRUE;
}
