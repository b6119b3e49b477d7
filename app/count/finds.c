#include "config.h"

#include "app/count/finds.h"

#include <glib/gi18n-lib.h>

#include "app/document/search.h"
#include "app/error.h"

/* A find that loses less than this share to a correction only touches it. */
#define GRAZE_SHARE 0.1
/* Else its rest needs this share of an example's area, and of its own box, which a rim lacks. */
#define REST_SHARE 0.45

void
sc_finds_free (ScFinds *finds)
{
  sc_document_unref (finds->searched);
  g_ptr_array_unref (finds->regions);
  g_free (finds);
}

gboolean
sc_finds_suit (const ScFinds *finds, const ScDocument *document)
{
  const ScDocument *searched = finds->searched;

  return searched->image == document->image
         && sc_document_is_counting (searched) == sc_document_is_counting (document)
         && searched->search.examples == document->search.examples
         && sc_lesson_equal (&searched->search.lesson, &document->search.lesson);
}

/* Where the user has had a say. */
typedef struct
{
  ScRegion *taken;   /* by masks, and by deleting */
  ScRegion *stroked; /* as another object, or as no example */
} Corrections;

static Corrections
gather_corrections (const ScDocument *document)
{
  GArray *taken = sc_spans_new (), *stroked = sc_spans_new ();
  const ScPrompts *examples = document->search.examples;
  g_auto (ScMarks) taught = examples != NULL
                                ? sc_prompts_paint (examples, sc_document_bounds (document))
                                : (ScMarks){ 0 };

  sc_spans_add_region (stroked, taught.background);
  for (guint i = 0; i < document->objects->len; i++)
    {
      const ScPrompts *prompts = sc_document_object_at (document, i)->prompts;
      g_auto (ScMarks) marks = sc_prompts_paint (prompts, sc_document_bounds (document));

      sc_spans_add_region (taken, prompts->mask);
      sc_spans_add_region (prompts->mask != NULL ? taken : stroked, marks.object);
    }
  g_autoptr (ScRegion) kept = sc_region_new (taken);
  return (Corrections){ sc_region_unite (document->search.rejected, kept),
                        sc_region_new (stroked) };
}

static ScRegion *
correct (ScRegion *found, const Corrections *corrections, const ScLesson *lesson)
{
  g_autoptr (ScRegion) stroked = sc_region_intersect (found, corrections->stroked);
  g_autoptr (ScRegion) rest = sc_region_subtract (found, corrections->taken);

  if (stroked != NULL || rest == NULL)
    return NULL;
  if ((double) (found->area - rest->area) < GRAZE_SHARE * (double) found->area)
    return g_steal_pointer (&rest);

  g_autoptr (GPtrArray) parts = sc_region_split (rest);
  ScRegion *largest = parts->pdata[0];
  double least =
      fmax (sc_lesson_area (lesson), 1.0 * largest->bounds.width * largest->bounds.height);
  return (double) largest->area >= REST_SHARE * least ? sc_region_ref (largest) : NULL;
}

static void
add_finds (const ScFinds *finds, ScDocument *document)
{
  Corrections corrections = gather_corrections (document);
  int selected = document->selected, id = 1;

  for (guint i = 0; i < finds->regions->len; i++)
    {
      g_autoptr (ScRegion) mask = correct (finds->regions->pdata[i], &corrections, &finds->lesson);

      while (sc_document_find_object (document, id) != NULL)
        id++;
      if (mask != NULL)
        sc_search_add_object (document, id, mask, NULL)->found = TRUE;
    }
  document->selected = selected;
  sc_region_unref (corrections.taken);
  sc_region_unref (corrections.stroked);
}

gboolean
sc_finds_adopt (const ScFinds *finds, ScDocument *document, GError **error)
{
  ScSearch *search = &document->search;

  if (!sc_document_is_counting (document))
    {
      sc_search_end (document);
      return TRUE;
    }
  sc_search_remove_finds (document);
  search->lesson = search->counted_lesson = finds->lesson;
  search->counted_params = finds->searched->params;
  search->must_learn = FALSE;
  if (document->objects->len + finds->regions->len > SC_MAX_OBJECTS)
    return sc_fail (error,
                    _ ("%u objects were found, and an image can have at most 65,535. Lower the "
                       "sensitivity, or raise the smallest area"),
                    finds->regions->len);
  add_finds (finds, document);
  return TRUE;
}
