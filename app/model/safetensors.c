/* The format is the header's length in 8 bytes, a header of JSON, and the tensors' values. */
#include "config.h"

#include "app/model/safetensors.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/error.h"
#include "app/io/json.h"

#define MAX_HEADER_BYTES (16 << 20)
#define MAX_HEADER_VALUES 500000

static const char *const type_names[] = {
  [SC_TENSOR_F32] = "F32",
  [SC_TENSOR_F16] = "F16",
  [SC_TENSOR_BF16] = "BF16",
};

static gboolean
fail_cut_short (GError **error)
{
  return sc_fail (error, _ ("The model file is cut short"));
}

static gboolean
fail_damaged (GError **error, const char *name)
{
  g_autofree char *text = g_utf8_make_valid (name, -1);

  return sc_fail (error, _ ("The model file is damaged: the entry of “%s” is not valid"), text);
}

static gboolean
read_type (const char *name, ScTensorType *type)
{
  for (gsize i = 0; i < G_N_ELEMENTS (type_names); i++)
    if (g_str_equal (name, type_names[i]))
      {
        *type = i;
        return TRUE;
      }
  return FALSE;
}

/* Also gives the size in bytes, as a double so that no product overflows. */
static gboolean
read_shape (JsonArray *shape, ScTensor *tensor, double *size)
{
  if (shape == NULL || json_array_get_length (shape) > SC_TENSOR_MAX_RANK)
    return FALSE;

  tensor->rank = (int) json_array_get_length (shape);
  *size = (double) sc_tensor_type_size (tensor->type);
  for (int axis = 0; axis < tensor->rank; axis++)
    {
      if (!sc_json_int (json_array_get_element (shape, axis), 0, G_MAXINT, &tensor->shape[axis]))
        return FALSE;
      *size *= tensor->shape[axis];
    }
  return TRUE;
}

static gboolean
read_offsets (JsonArray *offsets, double *start, double *end)
{
  return offsets != NULL && json_array_get_length (offsets) == 2
         && sc_json_number (json_array_get_element (offsets, 0), start)
         && sc_json_number (json_array_get_element (offsets, 1), end) && *start >= 0.0
         && *start == floor (*start) && *end >= *start;
}

static gboolean
read_entry (GHashTable *table, const char *name, JsonObject *entry, GBytes *values, GError **error)
{
  const char *type =
      entry != NULL ? sc_json_string (json_object_get_member (entry, "dtype")) : NULL;
  double start = 0.0, end = 0.0, size = 0.0;
  ScTensor tensor = { 0 };

  if (type == NULL
      || !read_offsets (sc_json_array (json_object_get_member (entry, "data_offsets")), &start,
                        &end))
    return fail_damaged (error, name);
  if (end > (double) g_bytes_get_size (values))
    return fail_cut_short (error);
  if (!read_type (type, &tensor.type))
    return TRUE;
  if (!read_shape (sc_json_array (json_object_get_member (entry, "shape")), &tensor, &size)
      || size != end - start)
    return fail_damaged (error, name);

  tensor.values = g_bytes_new_from_bytes (values, (gsize) start, (gsize) size);
  sc_tensor_table_add (table, name, &tensor);
  g_bytes_unref (tensor.values);
  return TRUE;
}

/* Gives where the header ends. */
static gboolean
find_header (GBytes *bytes, gsize *end, GError **error)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  guint64 length = 0;

  if (size <= sizeof length)
    return fail_cut_short (error);
  memcpy (&length, data, sizeof length);
  length = GUINT64_FROM_LE (length);
  if (length > MAX_HEADER_BYTES || data[sizeof length] != '{')
    return sc_fail (error, _ ("This is not a safetensors file"));
  *end = sizeof length + length;
  return *end <= size || fail_cut_short (error);
}

GHashTable *
sc_safetensors_read (GBytes *bytes, GError **error)
{
  gsize end = 0;

  if (!find_header (bytes, &end, error))
    return NULL;

  g_autoptr (GBytes) text =
      g_bytes_new_from_bytes (bytes, sizeof (guint64), end - sizeof (guint64));
  g_autoptr (GBytes) values = g_bytes_new_from_bytes (bytes, end, g_bytes_get_size (bytes) - end);
  g_autoptr (JsonObject) header = sc_json_parse (text, MAX_HEADER_VALUES, NULL);
  if (header == NULL)
    {
      sc_fail (error, _ ("The model file is damaged: its list of tensors cannot be read"));
      return NULL;
    }

  g_autoptr (GHashTable) table = sc_tensor_table_new ();
  JsonObjectIter members;
  const char *name;
  JsonNode *entry;

  json_object_iter_init_ordered (&members, header);
  while (json_object_iter_next_ordered (&members, &name, &entry))
    if (!g_str_equal (name, "__metadata__")
        && !read_entry (table, name, sc_json_object (entry), values, error))
      return NULL;
  return g_steal_pointer (&table);
}
