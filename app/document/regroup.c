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

/* The object keeps the first part. */
static gboolean
share_out (ScDocument *document, int id, const GPtrArray *parts, GError **error)
{
  ScObject *whole = sc_document_edit_object (document, id);

  if (!sc_object_check_unlocked (whole, error))
    return FALSE;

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

gboolean
sc_regroup_split (ScDocument *document, const ScLabels *labels, int id, GError **error)
{
  g_autoptr (GPtrArray) parts = sc_region_split (sc_labels_get_region (labels, id));
  g_autofree char *title = sc_object_dup_title (sc_document_find_object (document, id));

  return parts->len >= 2 ? share_out (document, id, parts, error)
                         : sc_fail (error, _ ("“%s” has no separate parts"), title);
}

/* The two sides of the line, or NULL unless it is drawn along half of where they meet. */
static GPtrArray *
slice (ScRegion *region, ScDab from, ScDab to)
{
  double dx = to.x - from.x, dy = to.y - from.y, length = hypot (dx, dy);
  GArray *spans = sc_spans_new ();
  int meeting = 0, drawn = 0;

  for (const ScSpan *span = region->spans; span < region->spans + region->n_spans; span++)
    for (int x = span->left; x < span->end; x++)
      {
        double along = ((x - from.x) * dx + (span->y - from.y) * dy) / length,
               beside = ((x - from.x) * dy - (span->y - from.y) * dx) / length;

        if (beside > 0)
          sc_spans_add (spans, span->y, x, x + 1);
        meeting += fabs (beside) < 1;
        drawn += fabs (beside) < 1 && along >= 0 && along <= length;
      }

  g_autoptr (ScRegion) one = sc_region_new (spans), other = sc_region_subtract (region, one);
  if (one == NULL || other == NULL || 2 * drawn <= meeting)
    return NULL;

  GPtrArray *sides = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_region_unref);
  g_ptr_array_add (sides, sc_region_ref (one->area > other->area ? one : other));
  g_ptr_array_add (sides, sc_region_ref (one->area > other->area ? other : one));
  return sides;
}

gboolean
sc_regroup_slice (ScDocument *document, const ScLabels *labels, ScDab from, ScDab to,
                  GError **error)
{
  ScRect reach = sc_rect_enclose ((ScRect){ from.x, from.y, 1, 1 }, (ScRect){ to.x, to.y, 1, 1 });
  guint count = document->objects->len;

  for (guint i = 0; i < labels->items->len; i++)
    {
      const ScLabel *label = sc_labels_at (labels, i);
      gboolean is_near =
          label->region != NULL && sc_rect_intersect (label->region->bounds, reach).width > 0;
      g_autoptr (GPtrArray) sides = is_near ? slice (label->region, from, to) : NULL;

      if (sides != NULL && !share_out (document, label->id, sides, error))
        return FALSE;
    }
  return document->objects->len > count
         || sc_fail (error, _ ("Draw the line right through the object to split"));
}
