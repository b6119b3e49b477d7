#include "app/formats/project/project.h"
#include "tests/fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) contents = g_bytes_new_static (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (ScProject) project = sc_project_parse (contents, &error);

  g_assert_true (project != NULL ? error == NULL : g_utf8_validate (error->message, -1, NULL));
  return 0;
}
