#include "ui/objects/object-list.h"

#include "ui/objects/object-row.h"

struct ScObjectList
{
  ScSession *session;
  GtkListView *view;
  GArray *ids;
  GtkStringList *items; /* the same ids */
  GtkSelectionModel *selection;
  int selected; /* the session's, when last seen */
  int ticks_to_scroll;
  gboolean updating; /* so a change of the selection is not the user's */
};

static int
id_at (const ScObjectList *list, guint position)
{
  return g_array_index (list->ids, int, position);
}

static void
on_setup (ScSession *session, GtkListItem *item)
{
  gtk_list_item_set_child (item, sc_object_row_new (session));
}

static void
on_bind (ScSession *session G_GNUC_UNUSED, GtkListItem *item)
{
  const char *id = gtk_string_object_get_string (gtk_list_item_get_item (item));

  sc_object_row_show (SC_OBJECT_ROW (gtk_list_item_get_child (item)),
                      (int) g_ascii_strtoll (id, NULL, 10));
}

static gboolean
find_selected (const ScObjectList *list, guint *position)
{
  const ScDocument *document = sc_session_get_document (list->session);

  return g_ptr_array_find (document->objects, sc_document_get_selected (document), position);
}

static void
on_selection_changed (ScObjectList *list)
{
  guint position = 0;

  if (list->updating
      || (find_selected (list, &position)
          && gtk_selection_model_is_selected (list->selection, position)))
    return;

  g_autoptr (GtkBitset) chosen = gtk_selection_model_get_selection (list->selection);
  list->selected = gtk_bitset_is_empty (chosen) ? 0 : id_at (list, gtk_bitset_get_minimum (chosen));
  sc_session_select (list->session, list->selected);
}

/* Replaces only the stretch that differs, so that the other rows keep their place and focus. */
static gboolean
follow_objects (ScObjectList *list, const ScDocument *document)
{
  guint first = 0, old_end = list->ids->len, new_end = document->objects->len;

  while (first < MIN (old_end, new_end)
         && id_at (list, first) == sc_document_object_at (document, first)->id)
    first++;
  for (; first < MIN (old_end, new_end)
         && id_at (list, old_end - 1) == sc_document_object_at (document, new_end - 1)->id;
       old_end--)
    new_end--;
  if (first == old_end && first == new_end)
    return FALSE;

  g_auto (GStrv) added = g_new0 (char *, new_end - first + 1);
  g_array_set_size (list->ids, document->objects->len);
  for (guint i = first; i < list->ids->len; i++)
    g_array_index (list->ids, int, i) = sc_document_object_at (document, i)->id;
  for (guint i = first; i < new_end; i++)
    added[i - first] = g_strdup_printf ("%d", id_at (list, i));
  gtk_string_list_splice (list->items, first, old_end - first, (const char *const *) added);
  return TRUE;
}

/* A new row has no place until the list has been laid out, which is after the first tick. */
static gboolean
scroll_to_selected (GtkWidget *view, GdkFrameClock *clock G_GNUC_UNUSED, gpointer data)
{
  ScObjectList *list = data;
  guint position = 0;

  if (--list->ticks_to_scroll > 0)
    return G_SOURCE_CONTINUE;
  if (find_selected (list, &position))
    gtk_widget_activate_action (view, "list.scroll-to-item", "u", position);
  return G_SOURCE_REMOVE;
}

static void
follow_selection (ScObjectList *list)
{
  guint position = 0;

  if (!find_selected (list, &position))
    {
      gtk_selection_model_unselect_all (list->selection);
      return;
    }
  gtk_selection_model_select_item (list->selection, position, TRUE);
  if (list->ticks_to_scroll == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (list->view), scroll_to_selected, list, NULL);
  list->ticks_to_scroll = 2;
}

void
sc_object_list_update (ScObjectList *list)
{
  const ScDocument *document = sc_session_get_document (list->session);

  list->updating = TRUE;
  if (follow_objects (list, document) || document->selected != list->selected)
    follow_selection (list);
  list->selected = document->selected;
  list->updating = FALSE;
}

GArray *
sc_object_list_dup_chosen (const ScObjectList *list)
{
  g_autoptr (GtkBitset) chosen = gtk_selection_model_get_selection (list->selection);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (int));
  GtkBitsetIter iter;
  guint position = 0;

  for (gtk_bitset_iter_init_first (&iter, chosen, &position); gtk_bitset_iter_is_valid (&iter);
       gtk_bitset_iter_next (&iter, &position))
    {
      int id = id_at (list, position);

      g_array_insert_val (ids, id == list->selected ? 0 : ids->len, id);
    }
  return ids;
}

ScObjectList *
sc_object_list_new (ScSession *session, GtkListView *view)
{
  ScObjectList *list = g_new0 (ScObjectList, 1);
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  list->session = session;
  list->view = view;
  list->ids = g_array_new (FALSE, FALSE, sizeof (int));
  list->items = gtk_string_list_new (NULL);
  list->selection = GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (list->items)));
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), session);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), session);
  g_signal_connect_swapped (list->selection, "selection-changed", G_CALLBACK (on_selection_changed),
                            list);
  gtk_list_view_set_factory (view, factory);
  gtk_list_view_set_model (view, list->selection);
  return list;
}

void
sc_object_list_free (ScObjectList *list)
{
  g_signal_handlers_disconnect_by_data (list->selection, list);
  g_object_unref (list->selection);
  g_array_unref (list->ids);
  g_free (list);
}
