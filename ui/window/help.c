#include "config.h"

#include "ui/window/help.h"

#include <glib/gi18n.h>

#include "ui/dialogs.h"
#include "ui/window/status-line.h"

#define ROWS_A_COLUMN 16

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
  { N_ ("Export Mask"), "<Control>m" },
  { N_ ("Export Strokes"), "<Shift><Control>m" },
  { N_ ("Import Mask"), "<Control>i" },
  { N_ ("Import Strokes"), "<Control><Alt>i" },
  { N_ ("Copy or Paste"), "<Control>c <Control>v" },
  { N_ ("Cancel a Copy or an Export"), "Escape" },
  { N_ ("Preferences"), "<Control>comma" },
  { N_ ("Quit"), "<Control>q" },
  { N_ ("Editing") },
  { N_ ("Select"), "s" },
  { N_ ("Object Brush"), "o" },
  { N_ ("Background Brush"), "b" },
  { N_ ("Eraser"), "e" },
  { N_ ("Box"), "r" },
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
  { N_ ("Hold to See the Original"), "h" },
  { N_ ("Hold to Pan by Dragging"), "space" },
  { N_ ("Pan"), "Left Right Up Down" },
  { N_ ("Move the Split"), "<Shift>Left <Shift>Right" },
  { N_ ("Zoom"), "plus minus" },
  { N_ ("Zoom to Fit"), "<Control>0" },
  { N_ ("Zoom to 100%"), "<Control>1" },
};

/* Before GTK 4.14 a shortcuts window can only be built from XML. */
void
sc_help_show_shortcuts (ScShell *shell)
{
  g_autoptr (GString) xml =
      g_string_new ("<interface><object class='GtkShortcutsWindow' id='window'><child><object "
                    "class='GtkShortcutsSection' id='section'>");

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    {
      gboolean ends_group = i + 1 == G_N_ELEMENTS (shortcuts) || shortcuts[i + 1].keys == NULL;
      g_autofree char *start = g_markup_printf_escaped (
          "<child><object class='GtkShortcuts%s'><property name='title'>%s</property>",
          shortcuts[i].keys != NULL ? "Shortcut" : "Group", _ (shortcuts[i].title));
      g_autofree char *keys =
          shortcuts[i].keys != NULL ? g_markup_printf_escaped (
              "<property name='accelerator'>%s</property></object></child>", shortcuts[i].keys)
                                    : g_strdup ("");

      g_string_append_printf (xml, "%s%s%s", start, keys, ends_group ? "</object></child>" : "");
    }
  g_string_append (xml, "</object></child></object></interface>");

  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_string (xml->str, -1);
  GObject *window = gtk_builder_get_object (builder, "window"),
          *section = gtk_builder_get_object (builder, "section");

  g_object_set (window, "transient-for", sc_shell_get_window (shell), "modal", TRUE,
                "destroy-with-parent", TRUE, NULL);

  /* GTK 4.8 reverses the pages whenever it lays them out anew, as it does while it opens. */
  g_object_set (section, "max-height", (guint) G_N_ELEMENTS (shortcuts), NULL);
  gtk_window_present (GTK_WINDOW (window));
  g_object_set (section, "max-height", ROWS_A_COLUMN, NULL);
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
  GtkWindow *window = sc_shell_get_window (shell);
  const ScWorkerStatus *status = sc_session_get_status (sc_shell_get_session (shell));
  g_autofree char *device =
      sc_status_describe_device (status, sc_canvas_get_route (sc_shell_get_canvas (shell)));
  g_autofree char *driver = describe_driver ();
  g_autofree char *info = g_strdup_printf (
      "Seedcut %s\nDevice and display path: %s\nDriver: %s\nGTK %u.%u.%u, libadwaita %u.%u.%u\n%s, "
      "%s\n",
      SC_VERSION, device, driver, gtk_get_major_version (), gtk_get_minor_version (),
      gtk_get_micro_version (), adw_get_major_version (), adw_get_minor_version (),
      adw_get_micro_version (), G_OBJECT_TYPE_NAME (gtk_widget_get_display (GTK_WIDGET (window))),
      G_OBJECT_TYPE_NAME (gtk_native_get_renderer (GTK_NATIVE (window))));

  sc_dialog_about (window, info);
}
