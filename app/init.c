#include "config.h"

#include "app/init.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>
#include <vips/vips.h>

/* libvips warns about harmless metadata. What matters arrives as an error. */
static void
demote_warning (const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                const char *message, gpointer data G_GNUC_UNUSED)
{
  g_debug ("libvips: %s", message);
}

void
sc_init (const char *program)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, SC_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  /* A file size limit should fail the write, not end the process. */
  signal (SIGXFSZ, SIG_IGN);

  g_log_set_handler ("VIPS", G_LOG_LEVEL_WARNING, demote_warning, NULL);
  if (VIPS_INIT (program) != 0)
    g_warning ("libvips did not start: %s", vips_error_buffer ());
  /* The cache would hold on to pixels, and serve old ones after a file is replaced. */
  vips_cache_set_max (0);
}
