#include "config.h"

#include "ui/dialogs.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct
{
  ScFileChosen chosen;
  gpointer data;
} Request;

static void
on_file_response (GtkNativeDialog *dialog, int response, gpointer data)
{
  g_autofree Request *request = data;
  g_autoptr (GFile) file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog));
  GtkWindow *parent = gtk_native_dialog_get_transient_for (dialog);
  GtkFileChooserAction action = gtk_file_chooser_get_action (GTK_FILE_CHOOSER (dialog));

  if (response == GTK_RESPONSE_ACCEPT && file != NULL && parent != NULL
      && action != GTK_FILE_CHOOSER_ACTION_OPEN && g_file_peek_path (file) == NULL)
    sc_dialog_error (parent,
                     action == GTK_FILE_CHOOSER_ACTION_SAVE ? _ ("Could Not Save")
                                                            : _ ("Could Not Open"),
                     _ ("Choose a folder on this computer"));
  else if (response == GTK_RESPONSE_ACCEPT && file != NULL && parent != NULL)
    request->chosen (file, request->data);
  g_object_unref (dialog);
}

static void
show_chooser (GtkFileChooserNative *chooser, ScFileChosen chosen, gpointer data)
{
  Request request = { chosen, data };

  g_signal_connect (chooser, "response", G_CALLBACK (on_file_response),
                    g_memdup2 (&request, sizeof request));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static GtkFileFilter *
new_filter (ScFiles files)
{
  static const char *const palette_suffixes[] = { "gpl", "hex", "txt", "pal", "aco", "ase", "png" };
  GtkFileFilter *filter = gtk_file_filter_new ();

  if (files == SC_FILES_JSON)
    {
      gtk_file_filter_set_name (filter, "JSON");
      gtk_file_filter_add_suffix (filter, "json");
      return filter;
    }

  gtk_file_filter_set_name (filter, files == SC_FILES_PALETTES ? _ ("Palettes")
                                    : files == SC_FILES_IMAGES ? _ ("Images")
                                                               : _ ("Images and Projects"));
  for (gsize i = 0; files == SC_FILES_PALETTES && i < G_N_ELEMENTS (palette_suffixes); i++)
    gtk_file_filter_add_suffix (filter, palette_suffixes[i]);
  if (files != SC_FILES_PALETTES)
    gtk_file_filter_add_mime_type (filter, "image/*");
  if (files == SC_FILES_IMAGES_AND_PROJECTS)
    gtk_file_filter_add_suffix (filter, "seedcut");
  return filter;
}

void
sc_dialog_open (GtkWindow *parent, const char *title, ScFiles files, ScFileChosen chosen,
                gpointer data)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_autoptr (GtkFileFilter) filter = new_filter (files);
  g_autoptr (GtkFileFilter) everything = gtk_file_filter_new ();

  gtk_file_filter_set_name (everything, _ ("All Files"));
  gtk_file_filter_add_pattern (everything, "*");
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), filter);
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), everything);
  show_chooser (chooser, chosen, data);
}

void
sc_dialog_save (GtkWindow *parent, const char *title, const char *beside, const char *name,
                ScFileChosen chosen, gpointer data)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);

  if (beside != NULL)
    {
      g_autofree char *path = g_path_get_dirname (beside);
      g_autoptr (GFile) folder = g_file_new_for_path (path);
      gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
    }
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  show_chooser (chooser, chosen, data);
}

void
sc_dialog_folder (GtkWindow *parent, const char *title, ScFileChosen chosen, gpointer data)
{
  show_chooser (gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                             NULL, NULL),
                chosen, data);
}

void
sc_dialog_error (GtkWindow *parent, const char *heading, const char *message)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, message));

  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_set_title (GTK_WINDOW (dialog), heading);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_answer (GtkWindow *dialog, const char *response, gpointer answered)
{
  ((ScAnswered) answered) (response, g_object_get_data (G_OBJECT (dialog), "data"));
}

static AdwMessageDialog *
new_question (GtkWindow *parent, const char *heading, const char *message, const char *discard,
              const char *accept, gpointer data)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, message));

  adw_message_dialog_add_response (dialog, "cancel", _ ("_Cancel"));
  if (discard != NULL)
    {
      adw_message_dialog_add_response (dialog, "discard", discard);
      adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    }
  adw_message_dialog_add_response (dialog, "accept", accept);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  adw_message_dialog_set_close_response (dialog, "cancel");
  /* The parent keeps `data` alive. */
  g_object_set_data_full (G_OBJECT (dialog), "asker", g_object_ref (parent), g_object_unref);
  g_object_set_data (G_OBJECT (dialog), "data", data);
  gtk_window_set_title (GTK_WINDOW (dialog), heading);
  return dialog;
}

void
sc_dialog_ask (GtkWindow *parent, const char *heading, const char *message, const char *discard,
               const char *accept, ScAnswered answered, gpointer data)
{
  AdwMessageDialog *dialog = new_question (parent, heading, message, discard, accept, data);

  g_signal_connect (dialog, "response", G_CALLBACK (on_answer), answered);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_text_accepted (AdwMessageDialog *dialog, const char *response G_GNUC_UNUSED, gpointer answered)
{
  on_answer (GTK_WINDOW (dialog),
             gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog))),
             answered);
}

void
sc_dialog_ask_text (GtkWindow *parent, const char *heading, const char *message, const char *accept,
                    ScAnswered answered, gpointer data)
{
  AdwMessageDialog *dialog = new_question (parent, heading, message, NULL, accept, data);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                  -1);
  adw_message_dialog_set_extra_child (dialog, entry);
  g_signal_connect (dialog, "response::accept", G_CALLBACK (on_text_accepted), answered);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

void
sc_dialog_fit (GtkWindow *dialog)
{
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (dialog));
  int width = 0, height = 0;

  gtk_window_get_default_size (dialog, &width, &height);
  gtk_window_set_default_size (dialog, MIN (width, gtk_widget_get_width (parent)),
                               MIN (height, gtk_widget_get_height (parent)));
}

GdkRGBA
sc_color_to_rgba (ScColor color)
{
  return (GdkRGBA){ color.v[0] / 255, color.v[1] / 255, color.v[2] / 255, 1 };
}

ScColor
sc_color_from_chooser (GtkColorChooser *chooser)
{
  GdkRGBA rgba;

  gtk_color_chooser_get_rgba (chooser, &rgba);
  return (
      ScColor){ { roundf (255 * rgba.red), roundf (255 * rgba.green), roundf (255 * rgba.blue) } };
}

static void
on_color_response (GtkWindow *dialog, int response, gpointer chosen)
{
  if (response == GTK_RESPONSE_OK)
    ((ScColorChosen) chosen) (sc_color_from_chooser (GTK_COLOR_CHOOSER (dialog)),
                              g_object_get_data (G_OBJECT (dialog), "data"));
  gtk_window_destroy (dialog);
}

void
sc_dialog_color (GtkWindow *parent, const char *title, ScColor color, ScColorChosen chosen,
                 gpointer data)
{
  GdkRGBA rgba = sc_color_to_rgba (color);
  GtkWidget *dialog = gtk_color_chooser_dialog_new (title, parent);

  g_object_set (dialog, "modal", TRUE, "destroy-with-parent", TRUE, "use-alpha", FALSE, "rgba",
                &rgba, "show-editor", TRUE, NULL);
  g_object_set_data (G_OBJECT (dialog), "data", data);
  g_signal_connect (dialog, "response", G_CALLBACK (on_color_response), chosen);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
sc_dialog_about (GtkWindow *parent, const char *debug_info)
{
  AdwAboutWindow *about =
      g_object_new (ADW_TYPE_ABOUT_WINDOW, "transient-for", parent, "application-name", "Seedcut",
                    "application-icon", SC_APP_ID, "version", SC_VERSION, "developer-name",
                    _ ("The Seedcut developers"), "license-type", GTK_LICENSE_MIT_X11, "debug-info",
                    debug_info, "translator-credits", _ ("translator-credits"), NULL);

  adw_about_window_add_legal_section (about, _ ("Sample Photo"),
                                      "Clemens Engelhardt, “seeding”, 2018", GTK_LICENSE_CUSTOM,
                                      "CC0 1.0");
  sc_dialog_fit (GTK_WINDOW (about));
  gtk_window_present (GTK_WINDOW (about));
}
