#include "config.h"

#include "ui/window/help.h"

#include <glib/gi18n.h>

#include "app/init.h"
#include "ui/dialogs.h"
#include "ui/window/status-line.h"

/* An entry without keys starts a group. */
static const struct
{
  const char *title, *keys;
} shortcuts[] = {
  { N_ ("Files") },
  { N_ ("Open"), "<Control>o" },
  { N_ ("Previous or Next Image"), "Page_Up Page_Down" },
  { N_ ("Open Folder"), "<Shift><Control>o" },
  { N_ ("Mark as Done and Go On"), "f" },
  { N_ ("Export All"), "<Shift><Control>e" },
  { N_ ("Save Project"), "<Control>s" },
  { N_ ("Export"), "<Control>e" },
  { N_ ("Export Again"), "<Control>r" },
  { N_ ("Export Mask"), "<Control>m" },
  { N_ ("Export Strokes"), "<Shift><Control>m" },
  { N_ ("Import Mask"), "<Control>i" },
  { N_ ("Import Strokes"), "<Control><Alt>i" },
  { N_ ("Copy or Paste"), "<Control>c <Control>v" },
  { N_ ("Cancel a Copy or an Export"), "Escape" },
  { N_ ("Preferences"), "<Control>comma" },
  { N_ ("Help"), "F1" },
  { N_ ("Quit"), "<Control>q" },
  { N_ ("Editing") },
  { N_ ("Select"), "s" },
  { N_ ("Object Brush"), "o" },
  { N_ ("Background Brush"), "b" },
  { N_ ("Eraser"), "e" },
  { N_ ("Box"), "r" },
  { N_ ("Refine Edge"), "g" },
  { N_ ("Keep Hard"), "j" },
  { N_ ("Edge Mark Eraser"), "w" },
  { N_ ("Brush Size"), "bracketleft bracketright" },
  { N_ ("Put the Tool Down or Lift It"), "Return" },
  { N_ ("Denoise"), "d" },
  { N_ ("Colors"), "k" },
  { N_ ("Undo"), "<Control>z" },
  { N_ ("Redo"), "<Shift><Control>z" },
  { N_ ("Objects") },
  { N_ ("New Object"), "n" },
  { N_ ("Previous or Next Object"), "comma period" },
  { N_ ("Next Reading of a Click"), "x" },
  { N_ ("Rename"), "F2" },
  { N_ ("Type a Class"), "c" },
  { N_ ("Choose a Class"), "<Alt>1...9" },
  { N_ ("Object Color"), "<Shift>c" },
  { N_ ("Hide or Show"), "v" },
  { N_ ("Lock or Unlock"), "l" },
  { N_ ("Merge"), "m" },
  { N_ ("Split into Parts"), "<Shift>m" },
  { N_ ("Delete"), "Delete" },
  { N_ ("Counting") },
  { N_ ("Find Similar"), "<Control>f" },
  { N_ ("Measurements"), "t" },
  { N_ ("Export Measurements"), "<Shift><Control>t" },
  { N_ ("Previous or Next Page"), "less greater" },
  { N_ ("Next Channel"), "a" },
  { N_ ("Draw Along a Scale Bar"), "u" },
  { N_ ("View") },
  { N_ ("Overlay, Cut-Out, Mask, Matte"), "F5...F8" },
  { N_ ("Sidebar"), "F9" },
  { N_ ("Hold to See the Original"), "h" },
  { N_ ("Hold to Pan by Dragging"), "space" },
  { N_ ("Pan"), "Left Right Up Down" },
  { N_ ("Move the Split"), "<Shift>Left <Shift>Right" },
  { N_ ("Zoom"), "plus minus" },
  { N_ ("Zoom to Fit"), "<Control>0" },
  { N_ ("Zoom to 100%"), "<Control>1" },
};

/* Alternatives with modifiers are long, and get a line each. */
static GtkWidget *
new_key_caps (const char *keys)
{
  g_auto (GStrv) lines = g_strsplit (keys, " ", *keys == '<' ? -1 : 1);
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, "valign",
                    GTK_ALIGN_CENTER, "margin-top", 6, "margin-bottom", 6, NULL);

  for (GStrv line = lines; *line != NULL; line++)
    gtk_box_append (GTK_BOX (box), gtk_shortcut_label_new (*line));
  return box;
}

/* GTK's own shortcuts window is too wide for a narrow screen. */
void
sc_help_show_shortcuts (ScShell *shell)
{
  AdwPreferencesWindow *window =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard Shortcuts"), "transient-for",
                    sc_shell_get_window (shell), "destroy-with-parent", TRUE, "default-width", 520,
                    "default-height", 700, NULL);
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
  AdwPreferencesGroup *group = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].keys == NULL)
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (shortcuts[i].title), NULL);
        adw_preferences_page_add (page, group);
      }
    else
      {
        AdwActionRow *row =
            g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (shortcuts[i].title), NULL);

        adw_action_row_add_suffix (row, new_key_caps (shortcuts[i].keys));
        adw_preferences_group_add (group, GTK_WIDGET (row));
      }
  adw_preferences_window_add (window, page);
  sc_dialog_fit (GTK_WINDOW (window));
  gtk_window_present (GTK_WINDOW (window));
}

static void
on_manual_shown (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScShell) shell = data;
  g_autoptr (GError) error = NULL;

  gtk_show_uri_full_finish (GTK_WINDOW (window), result, &error);
  if (sc_shell_end_work (shell) && error != NULL)
    sc_shell_show_error (shell, _ ("Could Not Show the Help"), error);
}

void
sc_help_show_manual (ScShell *shell)
{
  g_autofree char *built = sc_find_beside_program ("../data/manual/using.html");
  g_autofree char *uri =
      g_filename_to_uri (built != NULL ? built : SC_MANUAL_DIR "/using.html", NULL, NULL);

  gtk_show_uri_full (sc_shell_get_window (shell), uri, GDK_CURRENT_TIME, NULL, on_manual_shown,
                     sc_shell_begin_work (shell));
}

static char *
describe_driver (void)
{
  char *text = NULL;

  if (!g_file_get_contents ("/proc/driver/nvidia/version", &text, NULL, NULL))
    return g_strdup ("no NVIDIA driver");
  text[strcspn (text, "\n")] = '\0';
  return text;
}

void
sc_help_show_about (ScShell *shell)
{
  static const char *const routes[] = { [SC_ROUTE_NONE] = "none yet",
                                        [SC_ROUTE_INTEROP] = "CUDA–GL interop",
                                        [SC_ROUTE_HOST_COPY] = "host copy to GL",
                                        [SC_ROUTE_NO_GL] = "no GL" };
  GtkWindow *window = sc_shell_get_window (shell);
  const ScWorkerStatus *status = sc_session_get_status (sc_shell_get_session (shell));
  g_autofree char *device = sc_status_describe_device (status);
  g_autofree char *driver = describe_driver ();
  g_autofree char *info = g_strdup_printf (
      "Seedcut %s\nDevice: %s\nDisplay path: %s\nDriver: %s\nGTK %u.%u.%u, libadwaita "
      "%u.%u.%u\n%s, %s\n",
      SC_VERSION, device, routes[sc_canvas_get_route (sc_shell_get_canvas (shell))], driver,
      gtk_get_major_version (), gtk_get_minor_version (), gtk_get_micro_version (),
      adw_get_major_version (), adw_get_minor_version (), adw_get_micro_version (),
      G_OBJECT_TYPE_NAME (gtk_widget_get_display (GTK_WIDGET (window))),
      G_OBJECT_TYPE_NAME (gtk_native_get_renderer (GTK_NATIVE (window))));

  sc_dialog_about (window, info);
}
