#include "config.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "ui/panels/channel-chooser.h"
#include "ui/panels/contrast-editor.h"
#include "ui/panels/panels.h"
#include "ui/panels/scale-editor.h"

static void
add_row (AdwExpanderRow *expander, GtkWidget *content)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", content, "activatable", FALSE,
                                 "focusable", FALSE, NULL);

  gtk_widget_add_css_class (row, "param");
  g_object_bind_property (content, "visible", row, "visible", G_BINDING_DEFAULT);
  adw_expander_row_add_row (expander, row);
}

GtkWidget *
sc_image_panel_new (ScSession *session, ScCanvas *canvas)
{
  AdwExpanderRow *expander =
      g_object_new (ADW_TYPE_EXPANDER_ROW, "title", _ ("Contrast and Scale"), NULL);
  GtkListBox *list =
      g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                    (const char *[]){ "boxed-list", "stage", NULL }, NULL);

  add_row (expander, sc_channel_chooser_new (session));
  add_row (expander, sc_contrast_editor_new (session, canvas));
  add_row (expander, sc_scale_editor_new (session, canvas));
  gtk_list_box_append (list, GTK_WIDGET (expander));
  return GTK_WIDGET (list);
}
