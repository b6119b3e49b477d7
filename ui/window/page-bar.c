#include "ui/window/page-bar.h"

#include "app/workspace/paging.h"
#include "ui/panels/channel-chooser.h"
#include "ui/panels/label.h"

struct _ScPageBar
{
  GtkBox parent_instance;

  ScSession *session;
  gboolean refreshing;

  GtkWidget *pages;
  GtkAdjustment *page;
  GtkLabel *total;
};

G_DEFINE_FINAL_TYPE (ScPageBar, sc_page_bar, GTK_TYPE_BOX)

static void
on_page_chosen (ScPageBar *self)
{
  if (!self->refreshing)
    sc_paging_show_page (self->session, (int) lround (gtk_adjustment_get_value (self->page)));
}

static void
refresh (ScPageBar *self)
{
  const ScImage *image = sc_session_get_document (self->session)->image;
  int page, channel;

  sc_paging_get_wish (self->session, &page, &channel);
  self->refreshing = TRUE;
  gtk_adjustment_set_upper (self->page, image->n_pages);
  gtk_adjustment_set_value (self->page, page);
  self->refreshing = FALSE;
  sc_label_take_text (self->total, g_strdup_printf ("/ %d", image->n_pages));
  gtk_widget_set_visible (self->pages, image->n_pages > 1);
  gtk_widget_set_visible (GTK_WIDGET (self), image->n_pages > 1 || image->channel != 0
                                                 || sc_image_shows_measurements (image));
}

static void
sc_page_bar_class_init (ScPageBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/window/page-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, ScPageBar, pages);
  gtk_widget_class_bind_template_child (widget_class, ScPageBar, page);
  gtk_widget_class_bind_template_child (widget_class, ScPageBar, total);
  gtk_widget_class_bind_template_callback (widget_class, on_page_chosen);
}

static void
sc_page_bar_init (ScPageBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sc_page_bar_set_session (ScPageBar *self, ScSession *session)
{
  self->session = session;
  gtk_box_append (GTK_BOX (self), sc_channel_chooser_new (session));
  g_signal_connect_object (session, "document-changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  /* A page that does not load leaves the document as it was. */
  g_signal_connect_object (session, "refused", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
}
