#include "config.h"

#include "ui/window/dialogs.h"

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

  if (response == GTK_RESPONSE_ACCEPT && file != NULL && parent != NULL)
    request->chosen (parent, file, request->data);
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

void
sc_dialog_open (GtkWindow *parent, const char *title, GtkFileFilter *filter, ScFileChosen chosen,
                gpointer data)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_autoptr (GtkFileFilter) owned = filter;
  g_autoptr (GtkFileFilter) everything = gtk_file_filter_new ();

  gtk_file_filter_set_name (everything, _ ("All Files"));
  gtk_file_filter_add_pattern (everything, "*");
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), owned);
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
sc_dialog_error (GtkWindow *parent, const char *heading, const char *message)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, message));

  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_set_title (GTK_WINDOW (dialog), heading);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
sc_dialog_about (GtkWindow *parent)
{
  AdwAboutWindow *about =
      g_object_new (ADW_TYPE_ABOUT_WINDOW, "transient-for", parent, "application-name", "Seedcut",
                    "application-icon", SC_APP_ID, "version", SC_VERSION, "developer-name",
                    _ ("The Seedcut developers"), "license-type", GTK_LICENSE_MIT_X11, NULL);

  adw_about_window_add_legal_section (about, _ ("Sample Photo"),
                                      "Clemens Engelhardt, “seeding”, 2018", GTK_LICENSE_CUSTOM,
                                      "CC0 1.0");
  gtk_window_present (GTK_WINDOW (about));
}
