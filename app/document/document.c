#include "config.h"

#include "app/document/document.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"

static ScDocument *
allocate (ScImage *image)
{
  static int last_serial;
  ScDocument *document = g_atomic_rc_box_new0 (ScDocument);

  document->image = image != NULL ? sc_image_ref (image) : NULL;
  document->objects = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_object_unref);
  document->classes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ref_string_release);
  document->serial = document->revision = g_atomic_int_add (&last_serial, 1) + 1;
  return document;
}

ScDocument *
sc_document_new (ScImage *image)
{
  ScDocument *document = allocate (image);

  document->params = sc_params_default ();
  document->background.rgb = 0xffffff;
  return document;
}

static GBytes *
ref_bytes (GBytes *bytes)
{
  return bytes != NULL ? g_bytes_ref (bytes) : NULL;
}

ScDocument *
sc_document_copy (const ScDocument *document)
{
  ScDocument *copy = allocate (document->image);

  copy->params = document->params;
  for (guint i = 0; i < document->objects->len; i++)
    g_ptr_array_add (copy->objects, sc_object_ref (document->objects->pdata[i]));
  for (guint i = 0; i < document->classes->len; i++)
    g_ptr_array_add (copy->classes, g_ref_string_acquire (document->classes->pdata[i]));
  copy->locked = ref_bytes (document->locked);
  copy->recolorings = ref_bytes (document->recolorings);
  copy->edge_marks = document->edge_marks != NULL ? sc_prompts_ref (document->edge_marks) : NULL;
  copy->background = document->background;
  copy->pages = document->pages != NULL ? g_ptr_array_ref (document->pages) : NULL;
  copy->search = document->search;
  if (copy->search.examples != NULL)
    sc_prompts_ref (copy->search.examples);
  sc_region_ref (copy->search.rejected);
  copy->scale = document->scale;
  copy->selected = document->selected;
  copy->last_id = document->last_id;
  copy->done = document->done;
  return copy;
}

ScDocument *
sc_document_copy_selecting (const ScDocument *document, int id)
{
  ScDocument *copy = sc_document_copy (document);

  copy->selected = id;
  copy->revision = document->revision;
  return copy;
}

ScDocument *
sc_document_ref (ScDocument *document)
{
  return g_atomic_rc_box_acquire (document);
}

static void
clear_document (gpointer data)
{
  ScDocument *document = data;

  g_clear_pointer (&document->image, sc_image_unref);
  g_ptr_array_unref (document->objects);
  g_ptr_array_unref (document->classes);
  g_bytes_unref (document->locked);
  g_bytes_unref (document->recolorings);
  g_clear_pointer (&document->edge_marks, sc_prompts_unref);
  g_clear_pointer (&document->pages, g_ptr_array_unref);
  g_clear_pointer (&document->search.examples, sc_prompts_unref);
  sc_region_unref (document->search.rejected);
}

void
sc_document_unref (ScDocument *document)
{
  g_atomic_rc_box_release_full (document, clear_document);
}

ScRect
sc_document_bounds (const ScDocument *document)
{
  return (ScRect){ 0, 0, document->image->width, document->image->height };
}

ScScale
sc_document_get_scale (const ScDocument *document)
{
  return document->scale.size[0] > 0 ? document->scale
                                     : sc_scale_of_file (&document->image->metadata);
}

/* Where the object with that id is, or would be. */
static guint
seek (const ScDocument *document, int id)
{
  guint low = 0, high = document->objects->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (sc_document_object_at (document, middle)->id < id)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

const ScObject *
sc_document_find_object (const ScDocument *document, int id)
{
  guint index = seek (document, id);

  return index < document->objects->len && sc_document_object_at (document, index)->id == id
             ? sc_document_object_at (document, index)
             : NULL;
}

const ScObject *
sc_document_get_selected (const ScDocument *document)
{
  return sc_document_find_object (document, document->selected);
}

gboolean
sc_document_is_counting (const ScDocument *document)
{
  return sc_params_stage_is_on (&document->params, SC_STAGE_FIND);
}

const ScPrompts *
sc_document_get_brushed (const ScDocument *document)
{
  const ScObject *selected = sc_document_get_selected (document);

  return selected != NULL ? selected->prompts : document->search.examples;
}

double
sc_document_get_param (const ScDocument *document, ScParam param)
{
  const ScObject *selected = sc_document_get_selected (document);

  return selected != NULL && sc_param_is_per_object (param) ? sc_object_get_param (selected, param)
                                                            : document->params.value[param];
}

gboolean
sc_document_has_marks (const ScDocument *document)
{
  for (guint i = 0; i < document->objects->len; i++)
    if (!sc_prompts_are_empty (sc_document_object_at (document, i)->prompts))
      return TRUE;
  return FALSE;
}

guint
sc_document_count_marked (const ScDocument *document)
{
  guint count = 0;

  for (guint i = 0; i < document->objects->len; i++)
    count += !sc_prompts_are_empty (sc_document_object_at (document, i)->prompts);
  return count;
}

gboolean
sc_document_lacks_advice (const ScDocument *document)
{
  for (guint i = 0; i < document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (document, i);

      if (sc_object_wants_advice (object) && !sc_prompts_are_empty (object->prompts)
          && sc_prompts_get_advice (object->prompts) == NULL)
        return TRUE;
    }
  return FALSE;
}

int
sc_document_count_locked (const ScDocument *document)
{
  return document->locked != NULL ? (int) (g_bytes_get_size (document->locked) / sizeof (ScColor))
                                  : 0;
}

gboolean
sc_document_is_labelled (const ScDocument *document)
{
  return document->done || sc_document_has_marks (document) || sc_document_is_counting (document);
}

gboolean
sc_document_asks_for_cut (const ScDocument *document)
{
  return sc_params_stage_is_on (&document->params, SC_STAGE_CUT)
         && (sc_document_has_marks (document) || sc_document_is_counting (document));
}

/* Ids rest until all have been used. */
static int
next_id (const ScDocument *document)
{
  guint index = 0;

  if (document->last_id < SC_MAX_OBJECTS)
    return document->last_id + 1;
  while (index < document->objects->len
         && sc_document_object_at (document, index)->id == (int) index + 1)
    index++;
  return (int) index + 1;
}

ScObject *
sc_document_add_object (ScDocument *document, int id, GError **error)
{
  g_return_val_if_fail (id >= 0 && id <= SC_MAX_OBJECTS, NULL);

  if (document->objects->len == SC_MAX_OBJECTS)
    sc_fail (error, _ ("An image can have at most 65,535 objects"));
  else if (sc_document_find_object (document, id) != NULL)
    sc_fail (error, _ ("Two objects have the id %d"), id);
  else
    {
      ScObject *object = sc_object_new (id != 0 ? id : next_id (document), &document->params);

      g_ptr_array_insert (document->objects, (int) seek (document, object->id), object);
      document->selected = object->id;
      document->last_id = MAX (document->last_id, object->id);
      return object;
    }
  return NULL;
}

ScObject *
sc_document_edit_object (ScDocument *document, int id)
{
  g_assert (sc_document_find_object (document, id) != NULL);

  gpointer *slot = &document->objects->pdata[seek (document, id)];
  g_autoptr (ScObject) shared = *slot;
  ScObject *object = *slot = sc_object_copy (shared);

  object->found = FALSE;
  return object;
}

ScObject *
sc_document_edit_or_add (ScDocument *document, int id, GError **error)
{
  return sc_document_find_object (document, id) != NULL
             ? sc_document_edit_object (document, id)
             : sc_document_add_object (document, id, error);
}

ScObject *
sc_document_edit_selected (ScDocument *document, GError **error)
{
  return sc_document_edit_or_add (document, document->selected, error);
}

void
sc_document_remove_object (ScDocument *document, int id)
{
  g_return_if_fail (sc_document_find_object (document, id) != NULL);

  g_ptr_array_remove_index (document->objects, seek (document, id));
  if (document->selected == id)
    document->selected = 0;
}

void
sc_document_remove_all_objects (ScDocument *document)
{
  g_ptr_array_set_size (document->objects, 0);
  document->selected = document->last_id = 0;
}

void
sc_document_set_param (ScDocument *document, ScParam param, double value)
{
  document->params.value[param] = value;
  if (document->selected != 0 && sc_param_is_per_object (param))
    sc_object_set_param (sc_document_edit_object (document, document->selected), param, value);
}

void
sc_document_set_param_for_all (ScDocument *document, ScParam param, double value)
{
  document->params.value[param] = value;
  for (guint i = 0; sc_param_is_per_object (param) && i < document->objects->len; i++)
    if (!sc_document_object_at (document, i)->found)
      sc_object_set_param (
          sc_document_edit_object (document, sc_document_object_at (document, i)->id), param,
          value);
}

void
sc_document_take_locked (ScDocument *document, GBytes *colors)
{
  g_bytes_unref (document->locked);
  document->locked = colors;
}

void
sc_document_take_recolorings (ScDocument *document, GBytes *recolorings)
{
  g_bytes_unref (document->recolorings);
  document->recolorings = recolorings;
}

void
sc_document_take_edge_marks (ScDocument *document, ScPrompts *marks)
{
  g_clear_pointer (&document->edge_marks, sc_prompts_unref);
  document->edge_marks = marks;
}

ScPrompts *
sc_document_edit_edge_marks (ScDocument *document)
{
  sc_document_take_edge_marks (document, sc_prompts_copy (document->edge_marks));
  return document->edge_marks;
}

void
sc_document_adopt_stage (ScDocument *document, const ScDocument *recipe, ScStage stage)
{
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (sc_param_spec (param)->stage == stage)
      sc_document_set_param_for_all (document, param, recipe->params.value[param]);
  if (stage == SC_STAGE_COLORS)
    {
      sc_document_take_locked (document, ref_bytes (recipe->locked));
      sc_document_take_recolorings (document, ref_bytes (recipe->recolorings));
    }
  if (stage == SC_STAGE_BACKGROUND)
    document->background = recipe->background;
}

void
sc_document_adopt_search (ScDocument *document, const ScDocument *recipe)
{
  sc_document_adopt_stage (document, recipe, SC_STAGE_FIND);
  if (recipe->search.lesson.radius > 0)
    {
      document->search.lesson = recipe->search.lesson;
      document->search.class_name = recipe->search.class_name;
      document->search.must_learn = FALSE;
    }
  if (recipe->scale.size[0] > 0)
    document->scale = recipe->scale;
}

void
sc_document_adopt_settings (ScDocument *document, const ScDocument *recipe)
{
  sc_document_adopt_search (document, recipe);
  for (ScStage stage = 0; stage < SC_N_STAGES; stage++)
    sc_document_adopt_stage (document, recipe, stage);
  for (guint i = 0; i < recipe->classes->len; i++)
    sc_document_add_class (document, recipe->classes->pdata[i]);
}

int
sc_document_add_class (ScDocument *document, const char *name)
{
  g_autofree char *tidy = sc_tidy_name (name);
  guint index = document->classes->len;

  if (tidy == NULL)
    return 0;
  if (!g_ptr_array_find_with_equal_func (document->classes, tidy, g_str_equal, &index))
    g_ptr_array_add (document->classes, g_ref_string_new (tidy));
  return (int) index + 1;
}
