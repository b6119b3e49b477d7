#include "config.h"

#include "ui/panels/stage-panel.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "ui/panels/param-row.h"

struct _ScStagePanel
{
  GtkBox parent_instance;

  ScStage stage;
  GtkWidget *revealer;
  GtkListBox *rows;
  AdwExpanderRow *advanced;
  int n_main_rows;
};

G_DEFINE_FINAL_TYPE (ScStagePanel, sc_stage_panel, GTK_TYPE_BOX)

static void
sc_stage_panel_class_init (ScStagePanelClass *class G_GNUC_UNUSED)
{
}

static GtkListBox *
new_list (void)
{
  return g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
}

static void
sc_stage_panel_init (ScStagePanel *self)
{
  self->rows = new_list ();
  self->revealer = g_object_new (GTK_TYPE_REVEALER, "child", self->rows, NULL);
  gtk_box_append (GTK_BOX (self), self->revealer);
  gtk_widget_add_css_class (GTK_WIDGET (self), "card");
  gtk_widget_add_css_class (GTK_WIDGET (self), "stage");
}

static gboolean
belongs_to (const ScStagePanel *self, ScParam param)
{
  ScParam toggle = sc_stage_spec (self->stage)->toggle;

  return sc_stage_spec (sc_param_spec (param)->stage)->toggle == toggle && param != toggle;
}

static void
on_document_changed (ScStagePanel *self, ScSession *session)
{
  const ScParams *params = &sc_session_get_document (session)->params;
  gboolean has_more = FALSE;

  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    has_more |= belongs_to (self, param) && sc_param_spec (param)->advanced
                && sc_params_use (params, param);
  gtk_widget_set_visible (GTK_WIDGET (self->advanced), has_more);
  gtk_revealer_set_reveal_child (GTK_REVEALER (self->revealer),
                                 sc_params_stage_is_on (params, self->stage));
}

static void
add_heading (ScStagePanel *self, ScSession *session)
{
  GtkListBox *heading = new_list ();

  gtk_list_box_append (heading, sc_param_row_new (session, sc_stage_spec (self->stage)->toggle));
  gtk_widget_add_css_class (GTK_WIDGET (heading), "heading");
  gtk_box_prepend (GTK_BOX (self), GTK_WIDGET (heading));
}

ScStagePanel *
sc_stage_panel_new (ScSession *session, ScStage stage)
{
  ScStagePanel *self = g_object_new (SC_TYPE_STAGE_PANEL, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  self->stage = stage;
  self->advanced = g_object_new (ADW_TYPE_EXPANDER_ROW, "title", _ ("More"), NULL);
  gtk_list_box_append (self->rows, GTK_WIDGET (self->advanced));
  add_heading (self, session);
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    {
      if (!belongs_to (self, param))
        continue;
      if (sc_param_spec (param)->advanced)
        adw_expander_row_add_row (self->advanced, sc_param_row_new (session, param));
      else
        gtk_list_box_insert (self->rows, sc_param_row_new (session, param), self->n_main_rows++);
    }
  g_signal_connect_object (session, "document-changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
sc_stage_panel_add (ScStagePanel *self, GtkWidget *content)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", content, "activatable", FALSE,
                                 "focusable", FALSE, NULL);

  gtk_widget_add_css_class (row, "param");
  gtk_list_box_insert (self->rows, row, self->n_main_rows++);
}

void
sc_stage_panel_raise (ScStagePanel *self, GtkWidget *row, int place)
{
  g_autoptr (GtkWidget) kept = g_object_ref (row);

  gtk_list_box_remove (self->rows, kept);
  gtk_list_box_insert (self->rows, kept, place);
}

GtkBuilder *
sc_stage_panel_add_resource (ScStagePanel *self, const char *name)
{
  g_autofree char *path = g_strconcat ("/org/seedcut/Seedcut/panels/", name, NULL);
  GtkBuilder *builder = gtk_builder_new_from_resource (path);

  sc_stage_panel_add (self, GTK_WIDGET (gtk_builder_get_object (builder, "content")));
  return builder;
}
