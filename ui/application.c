#include "config.h"

#include "ui/application.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

#include "app/workspace/store.h"
#include "ui/debug.h"
#include "ui/preferences.h"
#include "ui/window/window.h"

struct _ScApplication
{
  AdwApplication parent_instance;

  gboolean cpu_only;
};

G_DEFINE_FINAL_TYPE (ScApplication, sc_application, ADW_TYPE_APPLICATION)

static ScWindow *
new_window (ScApplication *self)
{
  gboolean use_gpu = !self->cpu_only && g_settings_get_boolean (sc_preferences (), "use-gpu");

  return sc_window_new (GTK_APPLICATION (self), use_gpu ? SC_DEVICE_AUTO : SC_DEVICE_CPU);
}

static void
sc_application_activate (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (new_window (SC_APPLICATION (application))));
}

static void
sc_application_open (GApplication *application, GFile **files, int n_files,
                     const char *hint G_GNUC_UNUSED)
{
  for (int i = 0; i < n_files; i++)
    {
      ScWindow *window = new_window (SC_APPLICATION (application));

      /* First, so that the file is decoded while GL starts. */
      sc_window_open_file (window, files[i]);
      gtk_window_present (GTK_WINDOW (window));
    }
}

static int
sc_application_handle_local_options (GApplication *application G_GNUC_UNUSED, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("seedcut %s\n", SC_VERSION);
      return EXIT_SUCCESS;
    }
  if (sc_preferences () != NULL)
    return -1;
  g_printerr (_ ("Seedcut is not fully installed: the settings schema %s is missing\n"), SC_APP_ID);
  return EXIT_FAILURE;
}

static void
sc_application_shutdown (GApplication *application)
{
  sc_store_flush ();
  g_settings_sync ();
  G_APPLICATION_CLASS (sc_application_parent_class)->shutdown (application);
}

static void
on_quit (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
         gpointer application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  for (GList *window = windows; window != NULL; window = window->next)
    gtk_window_close (window->data);
}

/* Nobody is there to answer a question, so unsaved work stays in its autosave. */
static gboolean
on_terminate (gpointer application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  for (GList *window = windows; window != NULL; window = window->next)
    gtk_window_destroy (window->data);
  g_application_quit (application);
  return G_SOURCE_REMOVE;
}

static void
sc_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "quit", on_quit } };
  static const int fatal_signals[] = { SIGTERM, SIGINT, SIGHUP };

  G_APPLICATION_CLASS (sc_application_parent_class)->startup (application);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  gtk_application_set_accels_for_action (GTK_APPLICATION (application), "app.quit",
                                         (const char *[]){ "<Control>q", NULL });
  gtk_window_set_default_icon_name (SC_APP_ID);
  sc_debug_answer_pings ();
  /* After the input that has arrived, which may be the end of a stroke. */
  for (gsize i = 0; i < G_N_ELEMENTS (fatal_signals); i++)
    g_unix_signal_add_full (GDK_PRIORITY_EVENTS + 1, fatal_signals[i], on_terminate, application,
                            NULL);
}

static void
sc_application_class_init (ScApplicationClass *class)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (class);

  application_class->handle_local_options = sc_application_handle_local_options;
  application_class->shutdown = sc_application_shutdown;
  application_class->startup = sc_application_startup;
  application_class->activate = sc_application_activate;
  application_class->open = sc_application_open;
}

static void
sc_application_init (ScApplication *self)
{
  const GOptionEntry entries[] = {
    { "cpu", 0, 0, G_OPTION_ARG_NONE, &self->cpu_only,
      N_ ("Compute on the CPU even if there is a GPU"), NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version and exit"), NULL },
    { NULL },
  };

  g_application_add_main_option_entries (G_APPLICATION (self), entries);
  g_application_set_option_context_parameter_string (G_APPLICATION (self),
                                                     _ ("[IMAGE or FOLDER…]"));
}

ScApplication *
sc_application_new (void)
{
  g_set_application_name ("Seedcut");
  /* A CUDA error lasts as long as its process, so each launch gets a process of its own. */
  return g_object_new (SC_TYPE_APPLICATION, "application-id", SC_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}
