#include "gpu/net/tensor-table.h"

#include "gpu/net/half.h"

static void
free_tensor (gpointer data)
{
  ScTensor *tensor = data;

  g_bytes_unref (tensor->values);
  g_free (tensor);
}

GHashTable *
sc_tensor_table_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_tensor);
}

void
sc_tensor_table_add (GHashTable *table, const char *name, const ScTensor *tensor)
{
  g_bytes_ref (tensor->values);
  g_hash_table_insert (table, g_strdup (name), g_memdup2 (tensor, sizeof *tensor));
}

gsize
sc_tensor_type_size (ScTensorType type)
{
  return type == SC_TENSOR_F32 ? sizeof (float) : sizeof (ScHalf);
}

gsize
sc_tensor_count (const ScTensor *tensor)
{
  return g_bytes_get_size (tensor->values) / sc_tensor_type_size (tensor->type);
}

void
sc_tensor_read (const ScTensor *tensor, float *to)
{
  G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);
  const guint8 *from = g_bytes_get_data (tensor->values, NULL);
  gsize count = sc_tensor_count (tensor);

  if (tensor->type == SC_TENSOR_F32 && count > 0)
    {
      memcpy (to, from, count * sizeof *to);
      return;
    }
  for (gsize i = 0; i < count; i++)
    {
      ScHalf bits;
      memcpy (&bits, from + i * sizeof bits, sizeof bits);

      /* A bfloat16 is the upper half of a float. */
      guint32 widened = (guint32) bits << 16;
      if (tensor->type == SC_TENSOR_F16)
        to[i] = sc_half_to_float (bits);
      else
        memcpy (&to[i], &widened, sizeof widened);
    }
}
