#include "config.h"

#include "ui/objects/classes-dialog.h"

#include <glib/gi18n.h>

#include "app/workspace/objects.h"
#include "ui/dialogs.h"

struct _ScClassesDialog
{
  AdwPreferencesWindow parent_instance;

  ScSession *session;
  ScTour *tour;          /* may be NULL */
  const char *from, *to; /* interned, while a question is open */
  GPtrArray *rows;       /* one a class, in their order */

  AdwPreferencesGroup *group;
  GtkEditable *new_class;
};

G_DEFINE_FINAL_TYPE (ScClassesDialog, sc_classes_dialog, ADW_TYPE_PREFERENCES_WINDOW)

static void refresh (ScClassesDialog *self);

static void
on_answered (const char *response, gpointer data)
{
  ScClassesDialog *self = data;

  if (self->tour == NULL)
    return;
  if (g_str_equal (response, "accept"))
    sc_tour_rename_class (self->tour, self->from, self->to);
  refresh (self);
}

static void
rename_class (ScClassesDialog *self, GtkWidget *row, const char *name)
{
  g_autofree char *tidy = sc_tidy_name (name);
  guint index = 0;

  g_ptr_array_find (self->rows, row, &index);
  self->from = g_intern_string (sc_session_get_document (self->session)->classes->pdata[index]);
  self->to = g_intern_string (tidy);
  if (self->tour == NULL)
    sc_objects_rename_class (self->session, self->from, self->to);
  else if (self->to == NULL
           || (self->to != self->from
               && g_strv_contains (sc_catalog_get_classes (sc_tour_get_catalog (self->tour)),
                                   self->to)))
    sc_dialog_ask (GTK_WINDOW (self),
                   self->to == NULL ? _ ("Remove the Class?") : _ ("Merge the Classes?"),
                   _ ("This changes every image of the folder and the later classes’ numbers, and "
                      "cannot be undone."),
                   NULL, self->to == NULL ? _ ("_Remove") : _ ("_Merge"), on_answered, self);
  else
    on_answered ("accept", self);
}

static void
on_renamed (ScClassesDialog *self, GtkWidget *row)
{
  rename_class (self, row, gtk_editable_get_text (GTK_EDITABLE (row)));
}

static void
on_removed (ScClassesDialog *self, GtkWidget *button)
{
  rename_class (self, gtk_widget_get_ancestor (button, ADW_TYPE_ENTRY_ROW), NULL);
}

/* Text that the program sets is nothing to apply. */
static void
set_text (gpointer row, const char *text)
{
  adw_entry_row_set_show_apply_button (row, FALSE);
  gtk_editable_set_text (row, text);
  adw_entry_row_set_show_apply_button (row, TRUE);
}

static void
on_added (ScClassesDialog *self)
{
  sc_objects_rename_class (self->session, NULL, gtk_editable_get_text (self->new_class));
  set_text (self->new_class, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->new_class));
}

static void
add_row (ScClassesDialog *self)
{
  GtkWidget *row = adw_entry_row_new ();
  GtkWidget *remove =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", FALSE,
                    "valign", GTK_ALIGN_CENTER, "tooltip-text", _ ("Remove Class"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (remove), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Remove Class"), -1);
  adw_entry_row_add_suffix (ADW_ENTRY_ROW (row), remove);
  g_signal_connect_swapped (row, "apply", G_CALLBACK (on_renamed), self);
  g_signal_connect_swapped (remove, "clicked", G_CALLBACK (on_removed), self);
  adw_preferences_group_add (self->group, row);
  g_ptr_array_add (self->rows, row);
}

static guint
count_members (const ScDocument *document, const char *name)
{
  guint count = 0;

  for (guint i = 0; i < document->objects->len; i++)
    count += g_strcmp0 (sc_document_object_at (document, i)->class_name, name) == 0;
  return count;
}

static void
refresh (ScClassesDialog *self)
{
  const ScDocument *document = sc_session_get_document (self->session);

  while (self->rows->len > document->classes->len)
    adw_preferences_group_remove (self->group,
                                  g_ptr_array_steal_index (self->rows, self->rows->len - 1));
  while (self->rows->len < document->classes->len)
    add_row (self);
  for (guint i = 0; i < self->rows->len; i++)
    {
      guint count = self->tour != NULL ? (guint) sc_catalog_count_objects (
                        sc_tour_get_catalog (self->tour), document->classes->pdata[i])
                                       : count_members (document, document->classes->pdata[i]);
      g_autofree char *title = g_strdup_printf (
          g_dngettext (NULL, "Class %u · %u object", "Class %u · %u objects", count), i + 1, count);

      adw_preferences_row_set_title (self->rows->pdata[i], title);
      set_text (self->rows->pdata[i], document->classes->pdata[i]);
    }
}

static void
sc_classes_dialog_finalize (GObject *object)
{
  g_ptr_array_unref (SC_CLASSES_DIALOG (object)->rows);
  G_OBJECT_CLASS (sc_classes_dialog_parent_class)->finalize (object);
}

static void
sc_classes_dialog_class_init (ScClassesDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sc_classes_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/objects/classes-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, ScClassesDialog, group);
  gtk_widget_class_bind_template_child (widget_class, ScClassesDialog, new_class);
  gtk_widget_class_bind_template_callback (widget_class, on_added);
}

static void
sc_classes_dialog_init (ScClassesDialog *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* An open question keeps the dialog alive, but not its tour. */
static void
on_toured (ScClassesDialog *self)
{
  self->tour = NULL;
  gtk_window_destroy (GTK_WINDOW (self));
}

void
sc_classes_dialog_present (GtkWindow *parent, ScWorkspace *workspace)
{
  ScSession *session = sc_workspace_get_session (workspace);
  ScClassesDialog *self = g_object_new (SC_TYPE_CLASSES_DIALOG, "transient-for", parent, NULL);

  self->session = session;
  self->tour = sc_workspace_get_tour (workspace);
  g_signal_connect_object (workspace, "toured", G_CALLBACK (on_toured), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "document-changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  refresh (self);
  sc_dialog_fit (GTK_WINDOW (self));
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->new_class));
}
