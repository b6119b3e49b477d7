#include "config.h"

#include "ui/folder/thumbnail.h"

#include <glib/gi18n.h>

#include "app/formats/image/thumbnail.h"

#define WIDTH 84
#define HEIGHT 60

struct _ScThumbnail
{
  AdwBin parent_instance;

  ScCatalog *catalog;
  const ScCatalogEntry *entry;
  GCancellable *loading; /* NULL until the picture is asked for */

  GtkPicture *picture;
  GtkImage *mark;
};

G_DEFINE_FINAL_TYPE (ScThumbnail, sc_thumbnail, ADW_TYPE_BIN)

typedef struct
{
  int scale;
  char path[];
} Order;

static void
serve (gpointer data, gpointer unused G_GNUC_UNUSED)
{
  g_autoptr (GTask) task = data;
  const Order *order = g_task_get_task_data (task);

  if (g_task_return_error_if_cancelled (task))
    return;

  ScImage *image = sc_thumbnail_load (order->path, WIDTH * order->scale, HEIGHT * order->scale);
  g_task_return_pointer (task, image, image != NULL ? (GDestroyNotify) sc_image_unref : NULL);
}

/* The widget is still there unless this was cancelled. */
static void
on_loaded (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer self)
{
  g_autoptr (ScImage) image = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autoptr (GdkTexture) texture =
      image != NULL ? gdk_memory_texture_new (image->width, image->height, GDK_MEMORY_R8G8B8,
                                              image->samples, (gsize) 3 * image->width)
                    : NULL;

  if (texture != NULL)
    gtk_picture_set_paintable (SC_THUMBNAIL (self)->picture, GDK_PAINTABLE (texture));
}

static void
load (ScThumbnail *self)
{
  /* One thread, which leaves the other cores to the brush. */
  static GThreadPool *loader;

  if (self->entry == NULL || self->loading != NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  g_autofree char *path =
      g_build_filename (sc_catalog_get_folder (self->catalog), self->entry->name, NULL);
  Order *order = g_malloc (sizeof *order + strlen (path) + 1);

  order->scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  g_stpcpy (order->path, path);
  self->loading = g_cancellable_new ();

  GTask *task = g_task_new (NULL, self->loading, on_loaded, self);
  g_task_set_task_data (task, order, g_free);
  if (loader == NULL)
    loader = g_thread_pool_new (serve, NULL, 1, FALSE, NULL);
  g_thread_pool_push (loader, task, NULL);
}

static void
stop_loading (ScThumbnail *self)
{
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
}

static void
on_unmap (ScThumbnail *self)
{
  if (gtk_picture_get_paintable (self->picture) == NULL)
    stop_loading (self);
}

static void
on_touched (ScThumbnail *self, const ScCatalogEntry *entry)
{
  if (entry != self->entry)
    return;
  stop_loading (self);
  load (self);
}

static void
show_progress (ScThumbnail *self)
{
  ScProgress progress = sc_catalog_entry_get_progress (self->entry);
  gboolean done = progress == SC_PROGRESS_DONE;
  const char *icon = done ? "object-select-symbolic" : "document-edit-symbolic";

  gtk_widget_set_visible (GTK_WIDGET (self->mark), progress != SC_PROGRESS_UNTOUCHED);
  if (g_strcmp0 (icon, gtk_image_get_icon_name (self->mark)) == 0)
    return;
  gtk_image_set_from_icon_name (self->mark, icon);
  gtk_widget_set_css_classes (GTK_WIDGET (self->mark),
                              (const char *[]){ done ? "done" : "started", NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->mark), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  done ? _ ("Done") : _ ("Started"), -1);
}

static void
let_go (ScThumbnail *self)
{
  stop_loading (self);
  if (self->catalog != NULL)
    g_signal_handlers_disconnect_by_data (self->catalog, self);
  g_clear_object (&self->catalog);
  self->entry = NULL;
}

void
sc_thumbnail_show (ScThumbnail *self, ScCatalog *catalog, const ScCatalogEntry *entry)
{
  let_go (self);
  gtk_picture_set_paintable (self->picture, NULL);
  if (entry == NULL)
    return;

  g_autofree char *name = g_filename_display_name (entry->name);
  self->catalog = g_object_ref (catalog);
  self->entry = entry;
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), name);
  gtk_picture_set_alternative_text (self->picture, name);
  g_signal_connect_swapped (catalog, "counted", G_CALLBACK (show_progress), self);
  g_signal_connect_swapped (catalog, "touched", G_CALLBACK (on_touched), self);
  show_progress (self);
  load (self);
}

static void
sc_thumbnail_dispose (GObject *object)
{
  let_go (SC_THUMBNAIL (object));
  G_OBJECT_CLASS (sc_thumbnail_parent_class)->dispose (object);
}

static void
sc_thumbnail_class_init (ScThumbnailClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sc_thumbnail_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "thumbnail");
}

static void
sc_thumbnail_init (ScThumbnail *self)
{
  GtkOverlay *layers =
      g_object_new (GTK_TYPE_OVERLAY, "width-request", WIDTH, "height-request", HEIGHT, NULL);

  self->picture = GTK_PICTURE (gtk_picture_new ());
  self->mark = g_object_new (GTK_TYPE_IMAGE, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END,
                             "pixel-size", 12, NULL);
  gtk_overlay_add_overlay (layers, GTK_WIDGET (self->picture));
  gtk_overlay_add_overlay (layers, GTK_WIDGET (self->mark));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (layers));
  g_signal_connect_after (self, "map", G_CALLBACK (load), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
}
