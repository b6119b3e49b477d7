#include "app/model/safetensors.h"
#include "tests/support/support.h"

/* 1 and -2 as floats, 1.5 as a half, and -3 as a bfloat16. */
static const guint8 values[] = { 0, 0, 0x80, 0x3f, 0, 0, 0, 0xc0, 0, 0x3e, 0x40, 0xc0 };

static const char good_header[] = "{'__metadata__': {'format': 'pt'},"
                                  "'a': {'dtype': 'F32', 'shape': [2, 1], 'data_offsets': [0, 8]},"
                                  "'b': {'dtype': 'F16', 'shape': [], 'data_offsets': [8, 10]},"
                                  "'c': {'dtype': 'BF16', 'shape': [1], 'data_offsets': [10, 12]},"
                                  "'d': {'dtype': 'F32', 'shape': [0], 'data_offsets': [12, 12]},"
                                  "'e': {'dtype': 'I64', 'shape': [1], 'data_offsets': [0, 8]}}";

/* Single quotes in `header` stand for double ones. */
static GBytes *
make_file (const char *header)
{
  guint64 length = GUINT64_TO_LE (strlen (header));
  g_autofree char *json = g_strdelimit (g_strdup (header), "'", '"');
  GString *file = g_string_new_len ((const char *) &length, sizeof length);

  g_string_append (file, json);
  g_string_append_len (file, (const char *) values, sizeof values);
  return g_string_free_to_bytes (file);
}

static void
assert_refused (GBytes *file, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (sc_safetensors_read (file, &error));
  g_assert_nonnull (error);
  if (strstr (error->message, words) == NULL)
    g_test_fail_printf ("“%s” lacks “%s”", error->message, words);
}

static void
test_types (void)
{
  g_autoptr (GBytes) file = make_file (good_header);
  g_autoptr (GHashTable) table = sc_safetensors_read (file, NULL);
  const ScTensor *matrix = g_hash_table_lookup (table, "a");
  const float expected[] = { 1.0f, -2.0f, 1.5f, -3.0f };
  float read[4];

  g_assert_cmpuint (g_hash_table_size (table), ==, 4);
  g_assert_cmpint (matrix->rank, ==, 2);
  g_assert_cmpint (matrix->shape[0], ==, 2);
  g_assert_cmpuint (sc_tensor_count (g_hash_table_lookup (table, "d")), ==, 0);
  sc_tensor_read (matrix, read);
  sc_tensor_read (g_hash_table_lookup (table, "b"), read + 2);
  sc_tensor_read (g_hash_table_lookup (table, "c"), read + 3);
  g_assert_cmpmem (read, sizeof read, expected, sizeof expected);
}

static void
test_cut_short (void)
{
  g_autoptr (GBytes) file = make_file (good_header);

  for (gsize size = 0; size < g_bytes_get_size (file); size++)
    {
      g_autoptr (GBytes) part = g_bytes_new (g_bytes_get_data (file, NULL), size);

      assert_refused (part, "cut short");
    }
}

static void
test_damaged_entries (void)
{
  static const char *const entries[] = {
    "null",
    "{'shape': [2], 'data_offsets': [0, 8]}",
    "{'dtype': 4, 'shape': [2], 'data_offsets': [0, 8]}",
    "{'dtype': 'F32', 'data_offsets': [0, 8]}",
    "{'dtype': 'F32', 'shape': [2]}",
    "{'dtype': 'F32', 'shape': [3], 'data_offsets': [0, 8]}",
    "{'dtype': 'F32', 'shape': [-1, -2], 'data_offsets': [0, 8]}",
    "{'dtype': 'F32', 'shape': ['2'], 'data_offsets': [0, 8]}",
    "{'dtype': 'F32', 'shape': [1, 1, 1, 1, 1, 1, 2], 'data_offsets': [0, 8]}",
    "{'dtype': 'F32', 'shape': [65536, 65536, 65536, 65536], 'data_offsets': [0, 0]}",
    "{'dtype': 'F32', 'shape': [2], 'data_offsets': [-4, 4]}",
    "{'dtype': 'F32', 'shape': [2], 'data_offsets': [0.5, 8.5]}",
    "{'dtype': 'F32', 'shape': [2], 'data_offsets': [8, 0]}",
    "{'dtype': 'F32', 'shape': [2], 'data_offsets': [0, 8, 12]}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      g_autofree char *header = g_strdup_printf ("{'layer': %s}", entries[i]);
      g_autoptr (GBytes) file = make_file (header);

      assert_refused (file, "“layer”");
    }
}

static void
test_other_files (void)
{
  static const char page[] = "<!DOCTYPE html><title>Sign in</title>";
  g_autoptr (GBytes) html = g_bytes_new_static (page, sizeof page);
  g_autoptr (GBytes) list = make_file ("[1, 2]");
  g_autoptr (GBytes) unclosed = make_file ("{'a': ");

  assert_refused (html, "not a safetensors file");
  assert_refused (list, "not a safetensors file");
  assert_refused (unclosed, "cannot be read");
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/safetensors/types", test_types);
  g_test_add_func ("/safetensors/cut-short", test_cut_short);
  g_test_add_func ("/safetensors/damaged-entries", test_damaged_entries);
  g_test_add_func ("/safetensors/other-files", test_other_files);
  return g_test_run ();
}
