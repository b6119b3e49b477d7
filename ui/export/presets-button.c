#include "config.h"

#include "ui/export/presets-button.h"

#include <glib/gi18n.h>

#include "app/export/presets.h"
#include "ui/dialogs.h"
#include "ui/menu.h"

struct _ScPresetsButton
{
  AdwBin parent_instance;

  ScPreset preset;
  GStrv names;
  GArray *saved; /* of ScPreset, for each name */
  GtkMenuButton *button;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (ScPresetsButton, sc_presets_button, ADW_TYPE_BIN)

static guint chosen;

static void
report (GtkWidget *self, const GError *error)
{
  if (error != NULL)
    sc_dialog_error (GTK_WINDOW (gtk_widget_get_root (self)), _ ("Presets"), error->message);
}

/* A preset that cannot be read is listed too, and says why when it is chosen. */
static void
reload (ScPresetsButton *self)
{
  g_autoptr (GMenu) menu = g_menu_new (), loads = g_menu_new (), deletes = g_menu_new (),
                    edits = g_menu_new ();

  g_strfreev (self->names);
  self->names = sc_presets_list (NULL);
  g_array_set_size (self->saved, 0);
  for (GStrv name = self->names; name != NULL && *name != NULL; name++)
    {
      ScPreset preset = { 0 };

      sc_presets_load (*name, &preset, NULL);
      g_array_append_val (self->saved, preset);
      sc_menu_append_text (loads, *name, "presets.load", g_variant_new_string (*name));
      sc_menu_append_text (deletes, *name, "presets.delete", g_variant_new_string (*name));
    }
  g_menu_append (loads, _ ("_Defaults"), "presets.reset");
  g_menu_append (edits, _ ("_Save as Preset…"), "presets.save");
  if (self->saved->len > 0)
    g_menu_append_submenu (edits, _ ("De_lete"), G_MENU_MODEL (deletes));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (loads));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (edits));
  gtk_menu_button_set_menu_model (self->button, G_MENU_MODEL (menu));
}

static void
on_load (GtkWidget *self, const char *action G_GNUC_UNUSED, GVariant *name)
{
  ScPreset preset = sc_preset_default ();
  g_autoptr (GError) error = NULL;

  if (name == NULL || sc_presets_load (g_variant_get_string (name, NULL), &preset, &error))
    g_signal_emit (self, chosen, 0, &preset);
  report (self, error);
}

static void
store (ScPresetsButton *self, const char *name, const ScPreset *preset)
{
  g_autoptr (GError) error = NULL;

  sc_presets_save (name, preset, &error);
  reload (self);
  sc_presets_button_show (self, &self->preset);
  report (GTK_WIDGET (self), error);
}

static void
on_named (const char *name, gpointer self)
{
  store (self, name, &SC_PRESETS_BUTTON (self)->preset);
}

static void
on_save (GtkWidget *self, const char *action G_GNUC_UNUSED, GVariant *nothing G_GNUC_UNUSED)
{
  sc_dialog_ask_text (
      GTK_WINDOW (gtk_widget_get_root (self)), _ ("Save as Preset"),
      _ ("It holds the format, the size and the background. One of the same name is replaced."),
      _ ("_Save"), on_named, self);
}

static void
on_delete (GtkWidget *self, const char *action G_GNUC_UNUSED, GVariant *name)
{
  g_autofree char *copy = g_variant_dup_string (name, NULL);

  store (SC_PRESETS_BUTTON (self), copy, NULL);
}

static gboolean
sc_presets_button_mnemonic_activate (GtkWidget *self, gboolean cycles G_GNUC_UNUSED)
{
  gtk_menu_button_popup (SC_PRESETS_BUTTON (self)->button);
  return TRUE;
}

static void
sc_presets_button_finalize (GObject *object)
{
  ScPresetsButton *self = SC_PRESETS_BUTTON (object);

  g_strfreev (self->names);
  g_array_unref (self->saved);
  G_OBJECT_CLASS (sc_presets_button_parent_class)->finalize (object);
}

static void
sc_presets_button_class_init (ScPresetsButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sc_presets_button_finalize;
  widget_class->mnemonic_activate = sc_presets_button_mnemonic_activate;
  chosen = g_signal_new ("chosen", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                         NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  gtk_widget_class_install_action (widget_class, "presets.load", "s", on_load);
  gtk_widget_class_install_action (widget_class, "presets.reset", NULL, on_load);
  gtk_widget_class_install_action (widget_class, "presets.save", NULL, on_save);
  gtk_widget_class_install_action (widget_class, "presets.delete", "s", on_delete);
}

static void
sc_presets_button_init (ScPresetsButton *self)
{
  self->saved = g_array_new (FALSE, FALSE, sizeof (ScPreset));
  self->label =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 18, NULL);
  self->button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", self->label, "always-show-arrow",
                               TRUE, "has-frame", FALSE, "tooltip-text", _ ("Presets"), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Presets"), -1);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->button));
  reload (self);
}

void
sc_presets_button_show (ScPresetsButton *self, const ScPreset *preset)
{
  const char *name = _ ("None");

  self->preset = *preset;
  for (guint i = 0; i < self->saved->len; i++)
    if (sc_preset_equal (preset, &g_array_index (self->saved, ScPreset, i)))
      name = self->names[i];
  gtk_label_set_text (self->label, name);
}
