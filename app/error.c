#include "config.h"

#include "app/error.h"

#include <glib/gi18n-lib.h>

G_DEFINE_QUARK (sc - error - quark, sc_error)

gboolean
sc_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (SC_ERROR, SC_ERROR_FAILED, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
sc_fail_usage (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (SC_ERROR, SC_ERROR_USAGE, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
sc_fail_memory (GError **error)
{
  g_set_error_literal (error, SC_ERROR, SC_ERROR_NO_MEMORY, _ ("There is not enough free memory"));
  return FALSE;
}

char *
sc_path_display (const char *path)
{
  GString *shown = g_string_new (NULL);

  for (const char *end = NULL; *path != '\0'; path = end + (*end != '\0'))
    {
      gboolean is_valid = g_utf8_validate (path, -1, &end);

      g_string_append_len (shown, path, end - path);
      if (!is_valid)
        g_string_append_printf (shown, "\\x%02x", (guchar) *end);
    }
  return g_string_free (shown, FALSE);
}

void
sc_error_name_file (GError **error, const char *path)
{
  g_autofree char *name = sc_path_display (path);

  g_prefix_error (error, "%s: ", name);
}
