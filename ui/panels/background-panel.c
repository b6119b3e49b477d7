#include "config.h"

#include <glib/gi18n.h>

#include "app/document/preset.h"
#include "ui/panels/ground-chooser.h"
#include "ui/panels/panels.h"

typedef struct
{
  ScSession *session;
  ScCanvas *canvas;
  ScGroundChooser *chooser;
  GtkWidget *choice, *row;
  GtkLabel *title, *problem;
  ScPreset shown;
} Panel;

static Panel *
get_panel (gpointer widget)
{
  return g_object_get_data (widget, "panel");
}

static void
update_rows (gpointer widget)
{
  Panel *self = get_panel (widget);
  const ScDocument *document = sc_session_get_document (self->session);
  const ScResult *result = sc_session_get_result (self->session);

  if (document == NULL)
    return;

  ScBackgroundKind kind = sc_preset_get_background (&self->shown);
  gboolean has_choice = kind == SC_BACKGROUND_COLOR || kind == SC_BACKGROUND_PICTURE;
  const char *problem = result != NULL && result->background_problem != NULL
                            ? result->background_problem->message
                        : !sc_document_asks_for_cut (document) && !document->image->format.has_alpha
                            ? _ ("Select an object first")
                            : NULL;

  gtk_label_set_text (self->title, kind == SC_BACKGROUND_COLOR ? _ ("Color") : _ ("Picture"));
  gtk_label_set_text (self->problem, problem != NULL ? problem : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), problem != NULL);
  gtk_widget_set_visible (self->choice, has_choice);
  gtk_widget_set_visible (self->row, has_choice || problem != NULL);
}

static void
on_opened (gpointer widget)
{
  Panel *self = get_panel (widget);

  self->shown = sc_preset_of (sc_session_get_document (self->session));
}

/* The other views would hide what the user has just changed. */
static void
on_document_changed (gpointer widget)
{
  Panel *self = get_panel (widget);
  const ScDocument *document = sc_session_get_document (self->session);
  ScPreset before = self->shown;

  self->shown = sc_preset_of (document);
  sc_preset_adopt_stage (&before, &self->shown, SC_STAGE_EXPORT);
  if (!sc_preset_equal (&before, &self->shown)
      && sc_params_stage_is_on (&document->params, SC_STAGE_BACKGROUND)
      && sc_document_asks_for_cut (document))
    g_object_set (self->canvas, "view", "cutout", NULL);
  sc_ground_chooser_show (self->chooser, sc_preset_get_background (&self->shown),
                          document->background);
  update_rows (widget);
}

static void
on_chosen (gpointer widget)
{
  Panel *self = get_panel (widget);
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (self->session));

  edited->background = sc_ground_chooser_get (self->chooser);
  sc_session_edit (self->session, edited);
}

GtkWidget *
sc_background_panel_new (ScSession *session, ScCanvas *canvas)
{
  ScStagePanel *widget = sc_stage_panel_new (session, SC_STAGE_BACKGROUND);

  g_type_ensure (SC_TYPE_GROUND_CHOOSER);

  g_autoptr (GtkBuilder) builder = sc_stage_panel_add_resource (widget, "background-panel.ui");
  Panel panel = {
    session,
    canvas,
    SC_GROUND_CHOOSER (gtk_builder_get_object (builder, "chooser")),
    GTK_WIDGET (gtk_builder_get_object (builder, "choice")),
    gtk_widget_get_parent (GTK_WIDGET (gtk_builder_get_object (builder, "content"))),
    GTK_LABEL (gtk_builder_get_object (builder, "title")),
    GTK_LABEL (gtk_builder_get_object (builder, "problem")),
  };

  sc_stage_panel_raise (widget, panel.row, 1);
  g_object_set_data_full (G_OBJECT (widget), "panel", g_memdup2 (&panel, sizeof panel), g_free);
  g_signal_connect_swapped (panel.chooser, "changed", G_CALLBACK (on_chosen), widget);
  g_signal_connect_object (session, "opened", G_CALLBACK (on_opened), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "document-changed", G_CALLBACK (on_document_changed), widget,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (update_rows), widget,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (widget);
}
