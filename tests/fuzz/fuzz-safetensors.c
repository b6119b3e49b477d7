#include "app/model/safetensors.h"
#include "tests/fuzz/fuzz.h"

static void
read_tensor (gpointer name G_GNUC_UNUSED, gpointer value, gpointer data G_GNUC_UNUSED)
{
  const ScTensor *tensor = value;
  g_autofree float *values = g_new (float, sc_tensor_count (tensor));
  double count = 1.0;

  for (int axis = 0; axis < tensor->rank; axis++)
    count *= tensor->shape[axis];
  g_assert_cmpfloat (count, ==, (double) sc_tensor_count (tensor));
  sc_tensor_read (tensor, values);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) contents = g_bytes_new_static (data, size);
  g_autoptr (GHashTable) tensors = sc_safetensors_read (contents, NULL);

  if (tensors != NULL)
    g_hash_table_foreach (tensors, read_tensor, NULL);
  return 0;
}
