#include "config.h"

#include "ui/folder/filter-button.h"

#include <glib/gi18n.h>

#include "ui/menu.h"

/* The button's data. */
#define TOUR "tour"
#define ACTIONS "actions"

static const struct
{
  const char *label;
  guint progresses;
} choices[] = {
  { N_ ("All Images"), 0 },
  { N_ ("Not Done"), 1 << SC_PROGRESS_UNTOUCHED | 1 << SC_PROGRESS_STARTED },
  { N_ ("Untouched"), 1 << SC_PROGRESS_UNTOUCHED },
  { N_ ("Started"), 1 << SC_PROGRESS_STARTED },
  { N_ ("Done"), 1 << SC_PROGRESS_DONE },
};

static ScCatalog *
get_catalog (gpointer button)
{
  return sc_tour_get_catalog (g_object_get_data (button, TOUR));
}

static GtkLabel *
get_label (GtkMenuButton *button)
{
  return GTK_LABEL (gtk_widget_get_last_child (gtk_menu_button_get_child (button)));
}

void
sc_filter_button_set_narrow (GtkMenuButton *button, gboolean narrow)
{
  gtk_widget_set_visible (GTK_WIDGET (get_label (button)), !narrow);
}

static void
show_filter (GtkMenuButton *button)
{
  ScFilter filter = sc_catalog_get_filter (get_catalog (button));
  GActionGroup *actions = g_object_get_data (G_OBJECT (button), ACTIONS);
  gsize choice = 0;

  while (choices[choice].progresses != filter.progresses)
    choice++;

  g_autofree char *label = g_strjoin (" · ", _ (choices[choice].label), filter.class_name, NULL);
  if (g_strcmp0 (label, gtk_label_get_text (get_label (button))) != 0)
    gtk_label_set_text (get_label (button), label);
  (choice != 0 || filter.class_name != NULL
       ? gtk_widget_add_css_class
       : gtk_widget_remove_css_class) (GTK_WIDGET (button), "accent");
  g_action_group_change_action_state (actions, "progress",
                                      g_variant_new_uint32 (filter.progresses));
  g_action_group_change_action_state (
      actions, "class", g_variant_new_string (filter.class_name != NULL ? filter.class_name : ""));
}

static void
on_chosen (GSimpleAction *action G_GNUC_UNUSED, GVariant *value, gpointer button)
{
  ScTour *tour = g_object_get_data (button, TOUR);
  ScCatalog *catalog = get_catalog (button);
  ScFilter filter = sc_catalog_get_filter (catalog);

  if (g_variant_is_of_type (value, G_VARIANT_TYPE_UINT32))
    filter.progresses = g_variant_get_uint32 (value);
  else
    filter.class_name = *g_variant_get_string (value, NULL) != '\0'
                            ? g_intern_string (g_variant_get_string (value, NULL))
                            : NULL;
  sc_catalog_set_filter (catalog, filter);
  show_filter (button);
  if (sc_tour_get_wanted (tour)->place < 0 && sc_catalog_get_shown (catalog)->len > 0)
    sc_tour_go (tour, sc_catalog_get_shown (catalog)->pdata[0]);
}

static void
add_counted (GMenu *menu, const char *name, int count, const char *action, GVariant *target)
{
  g_autofree char *text = g_strdup_printf ("%s (%d)", name, count);

  sc_menu_append_text (menu, text, action, target);
}

static void
make_menu (GtkMenuButton *button, gpointer data G_GNUC_UNUSED)
{
  ScCatalog *catalog = get_catalog (button);
  g_autoptr (GMenu) menu = g_menu_new (), progresses = g_menu_new (), classes = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      int count = 0;

      for (ScProgress progress = 0; progress < SC_N_PROGRESSES; progress++)
        if (choices[i].progresses == 0 || choices[i].progresses >> progress & 1)
          count += sc_catalog_count_images (catalog, progress);
      add_counted (progresses, _ (choices[i].label), count, "filter.progress",
                   g_variant_new_uint32 (choices[i].progresses));
    }
  sc_menu_append_text (classes, _ ("Any Class"), "filter.class", g_variant_new_string (""));
  for (const char *const *name = sc_catalog_get_classes (catalog); *name != NULL; name++)
    add_counted (classes, *name, sc_catalog_count_objects (catalog, *name), "filter.class",
                 g_variant_new_string (*name));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (progresses));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (classes));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
sc_filter_button_attach (GtkMenuButton *button, ScTour *tour)
{
  static const GActionEntry entries[] = { { "progress", on_chosen, "u", "@u 0" },
                                          { "class", on_chosen, "s", "''" } };

  if (g_object_get_data (G_OBJECT (button), TOUR) != NULL)
    g_signal_handlers_disconnect_by_data (get_catalog (button), button);
  g_object_set_data_full (G_OBJECT (button), TOUR, tour != NULL ? g_object_ref (tour) : NULL,
                          g_object_unref);
  if (tour == NULL)
    return;

  GSimpleActionGroup *actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), button);
  gtk_widget_insert_action_group (GTK_WIDGET (button), "filter", G_ACTION_GROUP (actions));
  g_object_set_data_full (G_OBJECT (button), ACTIONS, actions, g_object_unref);
  gtk_menu_button_set_create_popup_func (button, make_menu, NULL, NULL);
  /* The filter follows a renamed class. */
  g_signal_connect_object (get_catalog (button), "counted", G_CALLBACK (show_filter), button,
                           G_CONNECT_SWAPPED);
  show_filter (button);
}
