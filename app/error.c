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

void
sc_error_name_file (GError **error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  g_prefix_error (error, "%s: ", name);
}
