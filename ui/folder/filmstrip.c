#include "config.h"

#include "ui/folder/filmstrip.h"

#include <glib/gi18n.h>

#include "app/workspace/objects.h"
#include "ui/folder/filter-button.h"
#include "ui/folder/thumbnail.h"

struct _ScFilmstrip
{
  GtkBox parent_instance;

  ScWorkspace *workspace;
  ScTour *tour; /* may be NULL */
  GtkStringList *names;
  GtkSingleSelection *selection;
  int ticks_to_scroll;
  gboolean updating; /* so a change of the selection is not the user's */

  GtkInscription *position, *tally;
  GtkCheckButton *done;
  GtkMenuButton *filter;
  GtkListView *list;
};

G_DEFINE_FINAL_TYPE (ScFilmstrip, sc_filmstrip, GTK_TYPE_BOX)

static ScCatalog *
get_catalog (ScFilmstrip *self)
{
  return sc_tour_get_catalog (self->tour);
}

static void
show_tally (ScFilmstrip *self)
{
  const ScDocument *document = sc_session_get_document (sc_workspace_get_session (self->workspace));
  int done = sc_catalog_count_images (get_catalog (self), SC_PROGRESS_DONE);
  g_autofree char *text = g_strdup_printf (g_dngettext (NULL, "%d done", "%d done", done), done);

  gtk_inscription_set_text (self->tally, text);
  gtk_check_button_set_active (self->done, document->done);
}

/* New images have no place until the list has been laid out, which is after the first tick. */
static gboolean
scroll_to_wanted (GtkWidget *list, GdkFrameClock *clock G_GNUC_UNUSED, gpointer data)
{
  ScFilmstrip *self = data;
  GtkAdjustment *scroll = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (list));
  guint place = gtk_single_selection_get_selected (self->selection),
        count = g_list_model_get_n_items (G_LIST_MODEL (self->names));

  if (--self->ticks_to_scroll > 0)
    return G_SOURCE_CONTINUE;
  if (place < count)
    {
      double width = gtk_adjustment_get_upper (scroll) / count;

      /* The neighbours come into view too. */
      gtk_adjustment_clamp_page (scroll, width * (place - 1.0), width * (place + 2.0));
    }
  return G_SOURCE_REMOVE;
}

static void
show_place (ScFilmstrip *self)
{
  const ScCatalogEntry *wanted = sc_tour_get_wanted (self->tour);
  guint count = sc_catalog_get_shown (get_catalog (self))->len;
  g_autofree char *place =
      wanted->place >= 0 ? g_strdup_printf ("%d", wanted->place + 1) : g_strdup ("–");
  g_autofree char *total = g_strdup_printf ("%u", count);
  g_autofree char *text = g_strdup_printf (_ ("%s of %s"), place, total);

  self->updating = TRUE;
  gtk_single_selection_set_selected (
      self->selection, wanted->place >= 0 ? (guint) wanted->place : GTK_INVALID_LIST_POSITION);
  self->updating = FALSE;
  if (self->ticks_to_scroll == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self->list), scroll_to_wanted, self, NULL);
  self->ticks_to_scroll = 2;
  gtk_inscription_set_text (self->position, text);
  show_tally (self);
  g_debug ("place at=%s of=%s loading=%d", place, total, wanted != sc_tour_get_open (self->tour));
}

static void
show_list (ScFilmstrip *self)
{
  const GPtrArray *shown = self->tour != NULL ? sc_catalog_get_shown (get_catalog (self)) : NULL;
  guint count = shown != NULL ? shown->len : 0;
  g_autofree const char **names = g_new0 (const char *, count + 1);

  for (guint i = 0; i < count; i++)
    names[i] = ((const ScCatalogEntry *) shown->pdata[i])->name;
  self->updating = TRUE;
  gtk_string_list_splice (self->names, 0, g_list_model_get_n_items (G_LIST_MODEL (self->names)),
                          names);
  self->updating = FALSE;
  if (self->tour != NULL)
    show_place (self);
}

static void
on_selected (ScFilmstrip *self)
{
  guint place = gtk_single_selection_get_selected (self->selection);

  if (!self->updating && place != GTK_INVALID_LIST_POSITION)
    sc_tour_go (self->tour, sc_catalog_get_shown (get_catalog (self))->pdata[place]);
}

static void
on_done_toggled (ScFilmstrip *self)
{
  sc_objects_set_done (sc_workspace_get_session (self->workspace),
                       gtk_check_button_get_active (self->done));
}

static void
on_setup (ScFilmstrip *self G_GNUC_UNUSED, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (SC_TYPE_THUMBNAIL, NULL));
}

static void
on_bind (ScFilmstrip *self, GtkListItem *item)
{
  const char *name = gtk_string_object_get_string (gtk_list_item_get_item (item));

  if (self->tour != NULL)
    sc_thumbnail_show (SC_THUMBNAIL (gtk_list_item_get_child (item)), get_catalog (self),
                       sc_catalog_find (get_catalog (self), name));
}

static void
let_go (ScFilmstrip *self)
{
  if (self->tour == NULL)
    return;
  g_signal_handlers_disconnect_by_data (get_catalog (self), self);
  g_signal_handlers_disconnect_by_data (self->tour, self);
  g_clear_object (&self->tour);
}

static void
on_toured (ScFilmstrip *self)
{
  let_go (self);
  g_set_object (&self->tour, sc_workspace_get_tour (self->workspace));
  gtk_widget_set_visible (GTK_WIDGET (self), self->tour != NULL);
  sc_filter_button_attach (self->filter, self->tour);
  show_list (self);
  if (self->tour == NULL)
    return;
  g_signal_connect_swapped (self->tour, "moved", G_CALLBACK (show_place), self);
  g_signal_connect_swapped (get_catalog (self), "listed", G_CALLBACK (show_list), self);
  g_signal_connect_swapped (get_catalog (self), "counted", G_CALLBACK (show_tally), self);
}

void
sc_filmstrip_set_workspace (ScFilmstrip *self, ScWorkspace *workspace)
{
  self->workspace = workspace;
  g_signal_connect_object (workspace, "toured", G_CALLBACK (on_toured), self, G_CONNECT_SWAPPED);
}

static void
sc_filmstrip_dispose (GObject *object)
{
  let_go (SC_FILMSTRIP (object));
  G_OBJECT_CLASS (sc_filmstrip_parent_class)->dispose (object);
}

static void
sc_filmstrip_class_init (ScFilmstripClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sc_filmstrip_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/folder/filmstrip.ui");
  gtk_widget_class_bind_template_child (widget_class, ScFilmstrip, position);
  gtk_widget_class_bind_template_child (widget_class, ScFilmstrip, tally);
  gtk_widget_class_bind_template_child (widget_class, ScFilmstrip, done);
  gtk_widget_class_bind_template_child (widget_class, ScFilmstrip, filter);
  gtk_widget_class_bind_template_child (widget_class, ScFilmstrip, list);
  gtk_widget_class_bind_template_callback (widget_class, on_done_toggled);
}

static void
sc_filmstrip_init (ScFilmstrip *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->names = gtk_string_list_new (NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->names));
  g_object_set (self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  g_signal_connect_object (factory, "setup", G_CALLBACK (on_setup), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "notify::selected", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  g_object_set (self->list, "factory", factory, "model", self->selection, NULL);
  g_object_unref (self->selection);
}

void
sc_filmstrip_set_narrow (ScFilmstrip *self, gboolean narrow)
{
  gtk_widget_set_visible (GTK_WIDGET (self->tally), !narrow);
  gtk_widget_set_hexpand (GTK_WIDGET (self->done), narrow);
  sc_filter_button_set_narrow (self->filter, narrow);
}
