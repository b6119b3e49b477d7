#include "config.h"

#include "app/init.h"

#include <glib/gi18n.h>
#include <libxml/parser.h>
#include <locale.h>
#include <signal.h>
#include <vips/vips.h>

/* libvips warns about harmless metadata. What matters arrives as an error. */
static void
ignore_warning (const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                const char *message G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

char *
sc_find_beside_program (const char *relative)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : "/");
  g_autofree char *path = g_canonicalize_filename (relative, folder);

  return g_file_test (path, G_FILE_TEST_EXISTS) ? g_steal_pointer (&path) : NULL;
}

void
sc_init (const char *program)
{
  g_autofree char *built_locales = sc_find_beside_program ("../po");
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, built_locales != NULL ? built_locales : SC_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  /* A file size limit should fail the write, not end the process. */
  signal (SIGXFSZ, SIG_IGN);

  /* Before any thread uses it. */
  xmlInitParser ();

  g_log_set_handler ("VIPS", G_LOG_LEVEL_WARNING, ignore_warning, NULL);
  if (VIPS_INIT (program) != 0)
    g_warning ("libvips did not start: %s", vips_error_buffer ());
  /* The cache would hold on to pixels, and serve old ones after a file is replaced. */
  vips_cache_set_max (0);
}
