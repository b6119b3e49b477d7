#include "app/formats/project/object-read.h"

#include <png.h>

#include "app/document/classes.h"
#include "app/formats/palette/palette-file.h"
#include "app/formats/project/members.h"

#define MAX_READINGS 100

static gboolean
read_ints (JsonArray *array, guint first, int count, int min, int max, int *values)
{
  for (int i = 0; i < count; i++)
    if (!sc_json_int (json_array_get_element (array, first + i), min, max, &values[i]))
      return FALSE;
  return TRUE;
}

static gboolean
read_box (JsonNode *node, ScRect bounds, ScPrompts *prompts, GError **error)
{
  JsonArray *array = sc_json_array (node);
  int at[4];

  if (node == NULL)
    return TRUE;
  if (array == NULL || json_array_get_length (array) != 4
      || !read_ints (array, 0, 4, 0, SC_MAX_SIDE, at) || at[2] <= at[0] || at[3] <= at[1]
      || at[2] > bounds.width || at[3] > bounds.height)
    return sc_member_fail (error, "box");
  prompts->box = (ScRect){ at[0], at[1], at[2] - at[0], at[3] - at[1] };
  return TRUE;
}

static gboolean
read_stroke (JsonObject *stroke, ScPrompts *prompts, GError **error)
{
  JsonArray *numbers =
      stroke != NULL ? sc_json_array (json_object_get_member (stroke, "dabs")) : NULL;
  guint count = numbers != NULL ? json_array_get_length (numbers) : 0;
  g_autofree ScDab *dabs = g_new (ScDab, count / 3);
  int label = 0, values[3];

  if (count == 0 || count % 3 != 0)
    return sc_member_fail (error, "dabs");
  if (!sc_json_int (json_object_get_member (stroke, "label"), SC_SEED_NONE, SC_SEED_BACKGROUND,
                    &label))
    return sc_member_fail (error, "label");
  for (guint i = 0; i < count / 3; i++)
    {
      if (!read_ints (numbers, 3 * i, 3, -SC_MAX_DAB_POSITION, SC_MAX_DAB_POSITION, values)
          || values[2] < 1 || values[2] > SC_MAX_BRUSH_SIZE)
        return sc_member_fail (error, "dabs");
      dabs[i] = (ScDab){ values[0], values[1], values[2] };
    }
  sc_prompts_add_stroke (prompts, label, dabs, (int) count / 3);
  return TRUE;
}

static gboolean
read_strokes (JsonNode *node, ScPrompts *prompts, GError **error)
{
  JsonArray *strokes = sc_json_array (node);

  for (guint i = 0; strokes != NULL && i < json_array_get_length (strokes); i++)
    if (!read_stroke (sc_json_object (json_array_get_element (strokes, i)), prompts, error))
      return FALSE;
  return node == NULL || strokes != NULL || sc_member_fail (error, "strokes");
}

static gboolean
read_drawn (JsonObject *members, ScRect bounds, ScPrompts *prompts, GError **error)
{
  return read_box (json_object_get_member (members, "box"), bounds, prompts, error)
         && read_strokes (json_object_get_member (members, "strokes"), prompts, error);
}

static gboolean
decode_levels (GBytes *file, guint8 *levels)
{
  png_image png = { .version = PNG_IMAGE_VERSION };
  gboolean valid = png_image_begin_read_from_memory (&png, g_bytes_get_data (file, NULL),
                                                     g_bytes_get_size (file))
                   && png.width == SC_ADVICE_SIDE && png.height == SC_ADVICE_SIDE
                   && png.format == PNG_FORMAT_GRAY
                   && png_image_finish_read (&png, NULL, levels, 0, NULL);

  png_image_free (&png);
  return valid;
}

static gboolean
read_advice (JsonObject *members, ScPrompts *prompts, GError **error)
{
  g_autoptr (GBytes) file = NULL;

  if (!sc_member_read_bytes (members, "logits", &file, error))
    return FALSE;
  if (file == NULL)
    return TRUE;

  g_autofree ScAdvice *advice = g_new0 (ScAdvice, 1);
  if (!decode_levels (file, advice->levels))
    return sc_member_fail (error, "logits");
  if (!sc_member_read_int (members, "readings", 0, MAX_READINGS, &advice->readings, error))
    return FALSE;
  sc_prompts_keep_advice (prompts, advice);
  return TRUE;
}

gboolean
sc_project_read_prompts (JsonObject *members, ScRect bounds, ScPrompts *prompts, GError **error)
{
  if (!read_drawn (members, bounds, prompts, error)
      || !sc_member_read_region (members, "object-seeds", bounds, &prompts->imported.object, error)
      || !sc_member_read_region (members, "background-seeds", bounds, &prompts->imported.background,
                                 error)
      || !sc_member_read_region (members, "mask", bounds, &prompts->mask, error)
      || !sc_member_read_region (members, "undecided", bounds, &prompts->undecided, error)
      || !sc_member_read_int (members, "candidate", 0, G_MAXINT, &prompts->candidate, error))
    return FALSE;

  /* A kernel paints each of these pairs at once. */
  sc_region_take (&prompts->imported.background,
                  sc_region_subtract (prompts->imported.background, prompts->imported.object));
  sc_region_take (&prompts->undecided, sc_region_subtract (prompts->undecided, prompts->mask));
  return read_advice (members, prompts, error);
}

static gboolean
read_looks (JsonObject *members, ScDocument *document, ScObject *object, GError **error)
{
  const char *name = NULL, *class_name = NULL, *hex = NULL;
  ScColor color = { 0 };

  if (!sc_member_read_text (members, "name", &name, error)
      || !sc_member_read_text (members, "class", &class_name, error)
      || !sc_member_read_text (members, "color", &hex, error))
    return FALSE;
  if (hex != NULL && !sc_color_parse (hex, &color))
    return sc_member_fail (error, "color");

  sc_object_set_name (object, name);
  sc_classes_assign (document, object, class_name);
  if (hex != NULL)
    object->rgb = sc_color_to_rgb (color);
  return sc_member_read_flag (members, "hidden", &object->hidden, error)
         && sc_member_read_flag (members, "locked", &object->locked, error)
         && sc_member_read_flag (members, "crowd", &object->crowd, error)
         && sc_member_read_flag (members, "found", &object->found, error);
}

static gboolean
read_object (JsonObject *members, ScRect bounds, ScDocument *document, GError **error)
{
  ScParams params = document->params;
  int id = 0;

  if (members == NULL
      || !sc_json_int (json_object_get_member (members, "id"), 1, SC_MAX_OBJECTS, &id))
    return sc_member_fail (error, "id");

  ScObject *object = sc_document_add_object (document, id, error);
  if (object == NULL || !sc_member_read_settings (members, &params, error))
    return FALSE;
  sc_object_adopt_params (object, &params);
  return read_looks (members, document, object, error)
         && sc_project_read_prompts (members, bounds, object->prompts, error);
}

static gboolean
read_classes (JsonNode *node, ScDocument *document, GError **error)
{
  JsonArray *list = sc_json_array (node);
  gboolean valid = node == NULL || (list != NULL && json_array_get_length (list) < SC_MAX_OBJECTS);

  for (guint i = 0; valid && list != NULL && i < json_array_get_length (list); i++)
    valid = sc_document_add_class (document, sc_json_string (json_array_get_element (list, i))) > 0;
  return valid || sc_member_fail (error, "classes");
}

gboolean
sc_project_read_objects (JsonObject *root, ScRect bounds, ScDocument *document, GError **error)
{
  JsonArray *list = sc_json_array (json_object_get_member (root, "objects"));
  int selected = 0, last_id = 0;

  if (list == NULL && json_object_has_member (root, "objects"))
    return sc_member_fail (error, "objects");
  if (!read_classes (json_object_get_member (root, "classes"), document, error))
    return FALSE;
  for (guint i = 0; list != NULL && i < json_array_get_length (list); i++)
    if (!read_object (sc_json_object (json_array_get_element (list, i)), bounds, document, error))
      return FALSE;
  if (!sc_member_read_int (root, "selected", 0, SC_MAX_OBJECTS, &selected, error)
      || !sc_member_read_int (root, "last-id", 0, SC_MAX_OBJECTS, &last_id, error))
    return FALSE;

  document->selected = sc_document_find_object (document, selected) != NULL ? selected : 0;
  document->last_id = MAX (document->last_id, last_id);
  return TRUE;
}

gboolean
sc_project_read_only_object (JsonObject *root, ScRect bounds, ScDocument *document, GError **error)
{
  ScObject *object = sc_document_add_object (document, 0, error);

  if (!read_drawn (root, bounds, object->prompts, error))
    return FALSE;
  if (sc_prompts_are_empty (object->prompts))
    sc_document_remove_all_objects (document);
  return TRUE;
}
