/* json-glib, with the checks that a file from anywhere needs. */

#pragma once

#include <json-glib/json-glib.h>

/* For the largest files that Seedcut reads. json-glib needs over 100 bytes for each. */
#define SC_MAX_JSON_VALUES 20000000

/* Refuses what would take the parser too deep, or more than `max_values` of memory. */
gboolean sc_json_check_shape (const char *text, gsize max_values, GError **error);
/* Checks that first. */
JsonNode *sc_json_parse_any (GBytes *contents, gsize max_values, GError **error);
/* The same for a file that must be an object. */
JsonObject *sc_json_parse (GBytes *contents, gsize max_values, GError **error);

/* One line of UTF-8, with its line feed. A NUL follows the bytes. */
GBytes *sc_json_encode (JsonObject *object);

/* These return NULL or FALSE if `node` is NULL or holds something else. */
JsonObject *sc_json_object (JsonNode *node);
JsonArray *sc_json_array (JsonNode *node);
const char *sc_json_string (JsonNode *node);
gboolean sc_json_is_true (JsonNode *node);
gboolean sc_json_number (JsonNode *node, double *value);
gboolean sc_json_int (JsonNode *node, int min, int max, int *value);

JsonArray *sc_json_new_ints (const int *values, int count);

/* Sets a member to text that may not be valid UTF-8. */
void sc_json_set_text (JsonObject *object, const char *name, const char *text);
