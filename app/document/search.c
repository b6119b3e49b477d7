#include "app/document/search.h"

gboolean
sc_search_is_due (const ScDocument *document)
{
  const ScSearch *search = &document->search;

  if (!sc_document_is_counting (document))
    return search->examples != NULL || search->counted_params.value[SC_PARAM_FIND] != 0;
  return search->must_learn || !sc_lesson_equal (&search->lesson, &search->counted_lesson)
         || !sc_params_stage_equal (&document->params, &search->counted_params, SC_STAGE_FIND);
}

ScPrompts *
sc_search_edit_examples (ScDocument *document)
{
  g_autoptr (ScPrompts) shared = document->search.examples;

  document->search.must_learn = TRUE;
  return document->search.examples = sc_prompts_copy (shared);
}

/* In one pass, since there may be thousands. Ids that are free again are used again. */
static void
remove_where (ScDocument *document, gboolean (*goes) (const ScObject *object))
{
  g_autoptr (GPtrArray) all = document->objects;

  document->objects = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_object_unref);
  for (guint i = 0; i < all->len; i++)
    if (!goes (all->pdata[i]))
      g_ptr_array_add (document->objects, sc_object_ref (all->pdata[i]));
  if (document->objects->len < all->len)
    document->last_id = document->objects->len > 0
                            ? sc_document_object_at (document, document->objects->len - 1)->id
                            : 0;
  if (sc_document_get_selected (document) == NULL)
    document->selected = 0;
}

static gboolean
is_example (const ScObject *object)
{
  return !object->locked && object->prompts->mask == NULL;
}

static void
add_example (ScDocument *document, const ScObject *object)
{
  g_auto (ScMarks) marks = sc_prompts_paint (object->prompts, sc_document_bounds (document));
  ScRect box = object->prompts->box;

  if (marks.object == NULL && box.width > 0)
    marks.object =
        sc_region_new_rect ((ScRect){ box.x + box.width / 2, box.y + box.height / 2, 1, 1 });
  if (marks.object != NULL && object->class_name != NULL)
    document->search.class_name = g_intern_string (object->class_name);

  /* One example's background may be the next example. */
  ScPrompts *examples = sc_search_edit_examples (document);
  sc_region_take (&marks.background, sc_region_subtract (marks.background, marks.object));
  sc_region_take (&marks.background,
                  sc_region_subtract (marks.background, examples->imported.object));
  sc_marks_overpaint (&examples->imported, marks);
}

void
sc_search_begin (ScDocument *document)
{
  for (guint i = 0; i < document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (document, i);

      if (is_example (object) && !sc_prompts_are_empty (object->prompts))
        add_example (document, object);
    }
  remove_where (document, is_example);
  document->selected = 0;
  document->params.value[SC_PARAM_FIND] = document->params.value[SC_PARAM_CUT] = TRUE;
}

static gboolean
is_found (const ScObject *object)
{
  return object->found;
}

void
sc_search_remove_finds (ScDocument *document)
{
  remove_where (document, is_found);
  document->search.counted_lesson = (ScLesson){ 0 };
  document->search.counted_params = (ScParams){ 0 };
}

static void
forget_search (ScDocument *document)
{
  g_clear_pointer (&document->search.examples, sc_prompts_unref);
  sc_region_unref (document->search.rejected);
  document->search = (ScSearch){ 0 };
  document->params.value[SC_PARAM_FIND] = FALSE;
}

static ScObject *
add_of_class (ScDocument *document, int id, GError **error)
{
  ScObject *object = sc_document_add_object (document, id, error);

  if (object != NULL && sc_document_add_class (document, document->search.class_name) > 0)
    object->class_name = g_strdup (document->search.class_name);
  return object;
}

void
sc_search_end (ScDocument *document)
{
  ScPrompts *examples = document->search.examples;

  sc_search_remove_finds (document);

  ScObject *object = examples != NULL ? add_of_class (document, 0, NULL) : NULL;
  if (object != NULL)
    {
      sc_prompts_unref (object->prompts);
      object->prompts = sc_prompts_copy (examples);
    }
  forget_search (document);
}

void
sc_search_keep_finds (ScDocument *document)
{
  for (guint i = 0; i < document->objects->len; i++)
    sc_document_edit_object (document, sc_document_object_at (document, i)->id);
  forget_search (document);
}

void
sc_search_reject (ScDocument *document, const int *ids, int count)
{
  if (!sc_document_is_counting (document))
    return;

  GArray *spans = sc_spans_new ();

  for (int i = 0; i < count; i++)
    sc_spans_add_region (spans, sc_document_find_object (document, ids[i])->prompts->mask);
  g_autoptr (ScRegion) added = sc_region_new (spans);
  sc_region_take (&document->search.rejected, sc_region_unite (document->search.rejected, added));
}

ScObject *
sc_search_add_object (ScDocument *document, int id, ScRegion *mask, GError **error)
{
  ScObject *object = add_of_class (document, id, error);

  if (object == NULL)
    return NULL;
  object->prompts->mask = sc_region_ref (mask);
  sc_object_set_param (object, SC_PARAM_FILL_HOLES, FALSE);
  /* So that a stroke changes it only nearby. With a mask, the network is never asked. */
  sc_object_set_param (object, SC_PARAM_GUIDE, SC_GUIDE_SAM);
  return object;
}
