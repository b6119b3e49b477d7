#include "app/formats/labels/class-file.h"
#include "tests/fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) contents = g_bytes_new_static (data, size);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) names = sc_class_file_parse (contents, &error);

  g_assert_true (names != NULL ? error == NULL : g_utf8_validate (error->message, -1, NULL));
  if (names == NULL)
    return 0;

  /* The first line end keeps a name from passing for a byte order mark. */
  g_autofree char *lines = g_strjoinv ("\n", names), *text = g_strconcat ("\n", lines, NULL);
  g_autoptr (GBytes) saved = g_bytes_new_static (text, strlen (text));
  g_auto (GStrv) loaded = sc_class_file_parse (saved, NULL);

  g_assert_cmpstrv (loaded, names);
  return 0;
}
