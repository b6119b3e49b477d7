#include "config.h"

#include "app/io/json.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/error.h"
#include "app/io/text.h"

#define MAX_DEPTH 32
/* What json-glib calls text from memory. */
#define DATA_NAME "<data>:"

static gboolean
fail_at (GError **error, const char *text, const char *place, const char *cause)
{
  int line = 0, column = 0;

  sc_text_locate (text, place, &line, &column);
  return sc_fail (error, _ ("The file is not valid JSON at line %d, column %d: %s"), line, column,
                  cause);
}

static const char *
explain_stray (const char *place, int depth)
{
  if (depth < 0)
    return _ ("this bracket closes nothing");
  if (depth > MAX_DEPTH)
    return _ ("the brackets are nested too deeply");
  if (*place == '\'' || g_str_has_prefix (place, "“") || g_str_has_prefix (place, "„"))
    return _ ("text needs straight double quotes");
  if (*place == '`')
    return _ ("remove the Markdown lines round it");
  return *place == '/' || *place == '#' ? _ ("JSON has no comments") : NULL;
}

/* json-glib blames the token before, which `last` ends. */
static const char *
explain_comma (const char *last, const char *place)
{
  gboolean follows_value = *last == '"' || *last == ']' || *last == '}'
                           || (g_ascii_isalnum (*last) && (last + 1 < place || *place == '"'));

  if (*last == ',' && (*place == ']' || *place == '}'))
    return _ ("a comma before this bracket is one too many");
  return follows_value && (g_ascii_isalnum (*place) || strchr ("\"[{", *place) != NULL)
             ? _ ("a comma or a colon is missing")
             : NULL;
}

/* json-glib also takes comments and single quotes, which would hide brackets from this count. */
gboolean
sc_json_check_shape (const char *text, gsize max_values, GError **error)
{
  const char *at = text, *last = NULL;
  gboolean in_string = FALSE, has_ended = FALSE;
  gsize values = 0;
  int depth = 0;

  for (; *at != '\0'; at++)
    {
      if (has_ended && !g_ascii_isspace (*at))
        return fail_at (error, text, at, _ ("there is more after the last bracket"));
      if (!in_string && !g_ascii_isspace (*at) && last != NULL && explain_comma (last, at) != NULL)
        return fail_at (error, text, at, explain_comma (last, at));
      last = g_ascii_isspace (*at) ? last : at;
      if (in_string && *at == '\\' && at[1] != '\0')
        at++;
      else if (*at == '"')
        in_string = !in_string;
      else if (!in_string && !g_ascii_isalnum (*at))
        {
          gboolean closes = *at == ']' || *at == '}';

          depth += (*at == '[' || *at == '{') - closes;
          values += *at == ',';
          has_ended |= closes && depth == 0;
          if (explain_stray (at, depth) != NULL)
            return fail_at (error, text, at, explain_stray (at, depth));
        }
    }
  if (in_string || depth != 0)
    return fail_at (error, text, at,
                    in_string ? _ ("it is truncated, or a quote is missing")
                              : _ ("it is truncated, or a bracket is missing"));
  return values <= max_values
         || sc_fail (error, _ ("The file has more than %lu values, which is the limit"),
                     (gulong) max_values);
}

JsonNode *
sc_json_parse_any (GBytes *contents, gsize max_values, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) problem = NULL;
  g_autofree char *text = sc_text_decode (contents, error);

  if (text == NULL || !sc_json_check_shape (text, max_values, error))
    return NULL;
  if (json_parser_load_from_data (parser, text, -1, &problem)
      && json_parser_get_root (parser) != NULL)
    return json_node_copy (json_parser_get_root (parser));

  /* json-glib's message has the line and the column. */
  g_autofree char *detail =
      g_utf8_make_valid (problem != NULL ? problem->message : _ ("it is empty"), -1);
  sc_fail (error, _ ("The file is not valid JSON (%s)"),
           g_str_has_prefix (detail, DATA_NAME) ? detail + strlen (DATA_NAME) : detail);
  return NULL;
}

JsonObject *
sc_json_parse (GBytes *contents, gsize max_values, GError **error)
{
  g_autoptr (JsonNode) root = sc_json_parse_any (contents, max_values, error);

  if (sc_json_object (root) != NULL)
    return json_node_dup_object (root);
  if (root != NULL)
    sc_fail (error, _ ("The file is JSON, but does not start with a brace"));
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
sc_json_is_true (JsonNode *node)
{
  return node != NULL && json_node_get_value_type (node) == G_TYPE_BOOLEAN
         && json_node_get_boolean (node);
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
