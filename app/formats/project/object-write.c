#include "app/formats/project/object-write.h"

#include "app/formats/image/encode.h"
#include "app/formats/project/members.h"

static JsonArray *
describe_strokes (ScStroke *latest)
{
  G_STATIC_ASSERT (sizeof (ScDab) == 3 * sizeof (int));
  g_autoptr (GSList) in_order = NULL;
  JsonArray *array = json_array_new ();

  for (ScStroke *stroke = latest; stroke != NULL; stroke = stroke->previous)
    in_order = g_slist_prepend (in_order, stroke);
  for (GSList *link = in_order; link != NULL; link = link->next)
    {
      const ScStroke *stroke = link->data;
      JsonObject *object = json_object_new ();

      json_object_set_int_member (object, "label", stroke->label);
      json_object_set_array_member (
          object, "dabs", sc_json_new_ints ((const int *) stroke->dabs, 3 * stroke->n_dabs));
      json_array_add_object_element (array, object);
    }
  return array;
}

void
sc_project_write_prompts (JsonObject *members, const ScPrompts *prompts, ScRect bounds,
                          gint64 *dabs_left)
{
  ScRect box = prompts->box;
  gint64 dabs = 0;

  for (const ScStroke *stroke = prompts->strokes; stroke != NULL; stroke = stroke->previous)
    dabs += stroke->n_dabs;

  gboolean fits = dabs <= *dabs_left;
  g_auto (ScMarks) marks =
      fits ? sc_marks_copy (prompts->imported) : sc_prompts_paint (prompts, bounds);
  if (fits && dabs > 0)
    json_object_set_array_member (members, "strokes", describe_strokes (prompts->strokes));
  *dabs_left -= fits ? dabs : 0;

  if (box.width > 0)
    json_object_set_array_member (
        members, "box",
        sc_json_new_ints ((const int[]){ box.x, box.y, box.x + box.width, box.y + box.height }, 4));
  sc_member_write_region (members, "object-seeds", marks.object, bounds);
  sc_member_write_region (members, "background-seeds", marks.background, bounds);
  sc_member_write_region (members, "mask", prompts->mask, bounds);
  sc_member_write_region (members, "undecided", prompts->undecided, bounds);
  if (prompts->candidate > 0)
    json_object_set_int_member (members, "candidate", prompts->candidate);
}

static gboolean
write_advice (JsonObject *members, const ScAdvice *advice, GError **error)
{
  if (advice == NULL)
    return TRUE;

  g_autoptr (ScImage) image = sc_image_new (SC_ADVICE_SIDE, SC_ADVICE_SIDE, SC_SAMPLE_U8, 1, FALSE,
                                            g_memdup2 (advice->levels, sizeof advice->levels));
  g_autoptr (GBytes) png = sc_image_encode (image, SC_FORMAT_PNG, error);
  if (png == NULL)
    return FALSE;
  sc_member_write_bytes (members, "logits", png);
  json_object_set_int_member (members, "readings", advice->readings);
  return TRUE;
}

static JsonObject *
describe_object (const ScObject *object)
{
  JsonObject *members = json_object_new ();
  g_autofree char *color = g_strdup_printf ("#%06x", object->rgb);

  json_object_set_int_member (members, "id", object->id);
  if (object->name != NULL)
    sc_json_set_text (members, "name", object->name);
  if (object->class_name != NULL)
    sc_json_set_text (members, "class", object->class_name);
  json_object_set_string_member (members, "color", color);
  json_object_set_boolean_member (members, "hidden", object->hidden);
  json_object_set_boolean_member (members, "locked", object->locked);
  if (object->crowd)
    json_object_set_boolean_member (members, "crowd", TRUE);
  if (object->found)
    json_object_set_boolean_member (members, "found", TRUE);
  sc_member_write_settings (members, SC_FIRST_OBJECT_PARAM, SC_N_OBJECT_PARAMS,
                            object->params.value);
  return members;
}

gboolean
sc_project_write_objects (JsonObject *root, const ScDocument *document, ScRect bounds,
                          gint64 *dabs_left, GError **error)
{
  JsonArray *classes = json_array_new (), *objects = json_array_new ();

  json_object_set_array_member (root, "classes", classes);
  json_object_set_int_member (root, "selected", document->selected);
  json_object_set_int_member (root, "last-id", document->last_id);
  json_object_set_array_member (root, "objects", objects);
  for (guint i = 0; i < document->classes->len; i++)
    json_array_add_string_element (classes, document->classes->pdata[i]);

  for (guint i = 0; i < document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (document, i);
      JsonObject *members = describe_object (object);

      json_array_add_object_element (objects, members);
      sc_project_write_prompts (members, object->prompts, bounds, dabs_left);
      if (!write_advice (members, sc_prompts_get_advice (object->prompts), error))
        return FALSE;
    }
  return TRUE;
}
