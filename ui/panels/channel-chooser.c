#include "config.h"

#include "ui/panels/channel-chooser.h"

#include <glib/gi18n.h>

#include "app/workspace/paging.h"

static void
on_chosen (GtkDropDown *chooser, GParamSpec *property G_GNUC_UNUSED, ScSession *session)
{
  sc_paging_show_channel (session, (int) gtk_drop_down_get_selected (chooser));
}

static void
refresh (ScSession *session, GtkDropDown *chooser)
{
  GListModel *names = gtk_drop_down_get_model (chooser);
  guint count = sc_image_get_channels (sc_session_get_document (session)->image)->format.colors;
  int page, channel;

  sc_paging_get_wish (session, &page, &channel);
  g_signal_handlers_block_by_func (chooser, on_chosen, session);
  while (g_list_model_get_n_items (names) > count + 1)
    gtk_string_list_remove (GTK_STRING_LIST (names), count + 1);
  for (guint number = g_list_model_get_n_items (names); number <= count; number++)
    gtk_string_list_take (GTK_STRING_LIST (names), g_strdup_printf (_ ("Channel %u"), number));
  gtk_drop_down_set_selected (chooser, MIN ((guint) channel, count));
  g_signal_handlers_unblock_by_func (chooser, on_chosen, session);
  gtk_widget_set_visible (GTK_WIDGET (chooser), count > 1);
}

GtkWidget *
sc_channel_chooser_new (ScSession *session)
{
  GtkWidget *chooser =
      gtk_drop_down_new_from_strings ((const char *[]){ _ ("All Channels"), NULL });

  gtk_widget_set_tooltip_text (chooser,
                               _ ("Objects are cut on what shows, and measured on all channels"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (chooser), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Channel"), -1);
  g_signal_connect (chooser, "notify::selected", G_CALLBACK (on_chosen), session);
  g_signal_connect_object (session, "document-changed", G_CALLBACK (refresh), chooser, 0);
  return chooser;
}
