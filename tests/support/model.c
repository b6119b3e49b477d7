#include "tests/support/model.h"

#include "app/model/safetensors.h"

GHashTable *
sc_test_read_tensors (const char *variable, const char *file)
{
  const char *place = g_getenv (variable);
  g_autofree char *path =
      place != NULL && *place != '\0' ? g_build_filename (place, file, NULL) : NULL;
  g_autoptr (GMappedFile) mapped = path != NULL ? g_mapped_file_new (path, FALSE, NULL) : NULL;

  if (mapped == NULL)
    {
      if (g_test_initialized ())
        g_test_skip_printf ("skipped: %s is not set, or its file is missing", variable);
      return NULL;
    }

  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (mapped);
  g_autoptr (GError) error = NULL;
  GHashTable *tensors = sc_safetensors_read (bytes, &error);

  g_assert_no_error (error);
  return tensors;
}

ScSamWeights *
sc_test_load_weights (void)
{
  g_autoptr (GHashTable) tensors = sc_test_read_tensors ("SEEDCUT_MODEL_DIR", "model.safetensors");
  g_autoptr (GError) error = NULL;
  ScSamWeights *weights = tensors != NULL ? sc_sam_weights_new (tensors, &error) : NULL;

  g_assert_no_error (error);
  return weights;
}
