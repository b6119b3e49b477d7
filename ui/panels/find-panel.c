#include "config.h"

#include <glib/gi18n.h>

#include "ui/panels/label.h"
#include "ui/panels/panels.h"

static void
show_count (ScSession *session, GtkLabel *label)
{
  sc_label_take_text (
      label, g_strdup_printf (_ ("Count: %u"),
                              sc_document_count_marked (sc_session_get_document (session))));
}

static void
show_advice (ScSession *session, GtkLabel *label)
{
  sc_label_take_text (
      label,
      g_strdup (sc_session_get_document (session)->search.lesson.radius > 0
                    ? _ ("The brushes mark more examples. With Select, a click adds an object "
                         "and a line joins two; with the right button, a click removes one "
                         "and a line splits it.")
                    : _ ("Mark about three examples with the object brush.")));
}

GtkWidget *
sc_find_panel_new (ScSession *session)
{
  ScStagePanel *panel = sc_stage_panel_new (session, SC_STAGE_FIND);
  g_autoptr (GtkBuilder) builder = sc_stage_panel_add_resource (panel, "find-panel.ui");

  g_signal_connect_object (session, "document-changed", G_CALLBACK (show_count),
                           gtk_builder_get_object (builder, "count"), 0);
  g_signal_connect_object (session, "document-changed", G_CALLBACK (show_advice),
                           gtk_builder_get_object (builder, "advice"), 0);
  return GTK_WIDGET (panel);
}
