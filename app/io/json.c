#include "config.h"

#include "app/io/json.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/error.h"
#include "app/io/io.h"

#define MAX_DEPTH 32

/* json-glib also takes comments and single quotes, which would hide brackets from this count. */
static gboolean
check_shape (const char *text, gsize size, gsize max_values, GError **error)
{
  gboolean in_string = FALSE;
  gsize values = 0;
  int depth = 0;

  for (gsize i = 0; i < size; i++)
    {
      if (in_string && text[i] == '\\')
        i++;
      else if (text[i] == '"')
        in_string = !in_string;
      else if (!in_string)
        {
          depth += (text[i] == '[' || text[i] == '{') - (text[i] == ']' || text[i] == '}');
          values += text[i] == ',';
          if (depth < 0 || depth > MAX_DEPTH || strchr ("'/#", text[i]) != NULL)
            return sc_fail (error, _ ("The file is damaged at byte %lu"), (gulong) i);
        }
    }
  if (in_string || depth != 0)
    return sc_fail (error, _ ("The file is truncated"));
  return values <= max_values
         || sc_fail (error, _ ("The file has more than %lu values, which is the limit"),
                     (gulong) max_values);
}

JsonObject *
sc_json_parse (GBytes *contents, gsize max_values, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) problem = NULL;
  gsize size = 0;
  const char *text = g_bytes_get_data (contents, &size);
  gsize skip = sc_byte_order_mark_size (text, size);

  if (size > skip && !check_shape (text + skip, size - skip, max_values, error))
    return NULL;
  if (size > skip
      && json_parser_load_from_data (parser, text + skip, (gssize) (size - skip), &problem)
      && sc_json_object (json_parser_get_root (parser)) != NULL)
    return json_node_dup_object (json_parser_get_root (parser));

  g_autofree char *detail =
      g_utf8_make_valid (problem != NULL ? problem->message : "no object", -1);

  sc_fail (error, _ ("The file is not valid JSON (%s)"), detail);
  return NULL;
}

GBytes *
sc_json_encode (JsonObject *object)
{
  g_autoptr (JsonGenerator) generator = json_generator_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);

  json_generator_set_root (generator, root);
  return g_string_free_to_bytes (
      g_string_append_c (json_generator_to_gstring (generator, g_string_new (NULL)), '\n'));
}

JsonObject *
sc_json_object (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

JsonArray *
sc_json_array (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
}

const char *
sc_json_string (JsonNode *node)
{
  return node != NULL && json_node_get_value_type (node) == G_TYPE_STRING
             ? json_node_get_string (node)
             : NULL;
}

gboolean
sc_json_number (JsonNode *node, double *value)
{
  if (node == NULL
      || (json_node_get_value_type (node) != G_TYPE_DOUBLE
          && json_node_get_value_type (node) != G_TYPE_INT64))
    return FALSE;
  *value = json_node_get_double (node);
  return isfinite (*value);
}

gboolean
sc_json_int (JsonNode *node, int min, int max, int *value)
{
  double number = 0;

  if (!sc_json_number (node, &number) || number < min || number > max || number != floor (number))
    return FALSE;
  *value = (int) number;
  return TRUE;
}

JsonArray *
sc_json_new_ints (const int *values, int count)
{
  JsonArray *array = json_array_sized_new (count);

  for (int i = 0; i < count; i++)
    json_array_add_int_element (array, values[i]);
  return array;
}

void
sc_json_set_text (JsonObject *object, const char *name, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  /* json-glib writes this one control character without escaping it. */
  json_object_set_string_member (object, name, g_strdelimit (valid, "\x1f", ' '));
}
