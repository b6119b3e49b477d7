#include "ui/canvas/display.h"

#include "ui/canvas/gl-texture.h"

struct _ScDisplay
{
  GtkWidget parent_instance;

  ScSession *session;
  ScFrame *frame;
  ScRoute route;

  GtkGLArea *area; /* NULL without GL */
  ScGlTexture *gl_texture;
  GdkTexture *memory_texture;
};

G_DEFINE_FINAL_TYPE (ScDisplay, sc_display, GTK_TYPE_WIDGET)

static guint shown_signal;

/* Returns SC_ROUTE_NONE if the frame is only on the GPU and cannot be reached there. */
static ScRoute
upload (ScDisplay *self, const ScFrame *frame)
{
  if (self->gl_texture != NULL)
    {
      gtk_gl_area_make_current (self->area);
      gtk_gl_area_queue_render (self->area);
      if (frame->host_pixels == NULL)
        return sc_gl_texture_copy_from_cuda (self->gl_texture, frame->pixels) ? SC_ROUTE_INTEROP
                                                                              : SC_ROUTE_NONE;
      sc_gl_texture_upload (self->gl_texture, frame->pixels->width, frame->pixels->height,
                            g_bytes_get_data (frame->host_pixels, NULL));
      return SC_ROUTE_HOST_COPY;
    }
  if (frame->host_pixels == NULL)
    return SC_ROUTE_NONE;

  g_clear_object (&self->memory_texture);
  self->memory_texture = gdk_memory_texture_new (
      frame->pixels->width, frame->pixels->height, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED,
      frame->host_pixels, (gsize) 4 * frame->pixels->width);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return SC_ROUTE_NO_GL;
}

static void
on_frame_ready (ScDisplay *self)
{
  ScRenderer *renderer = sc_session_get_renderer (self->session);
  g_autoptr (ScFrame) frame = sc_renderer_take_frame (renderer);
  if (frame == NULL || !gtk_widget_get_realized (GTK_WIDGET (self)))
    return;

  ScRoute route = upload (self, frame);
  if (route == SC_ROUTE_NONE)
    {
      sc_renderer_set_copy_to_host (renderer, TRUE);
      return;
    }
  g_clear_pointer (&self->frame, sc_frame_free);
  self->frame = g_steal_pointer (&frame);
  self->route = route;
  g_signal_emit (self, shown_signal, 0);
}

static void
on_area_realize (ScDisplay *self)
{
  gtk_gl_area_make_current (self->area);
  if (gtk_gl_area_get_error (self->area) == NULL)
    self->gl_texture = sc_gl_texture_new ();
  else
    g_debug ("No GL: %s", gtk_gl_area_get_error (self->area)->message);
}

static void
on_area_unrealize (ScDisplay *self)
{
  gtk_gl_area_make_current (self->area);
  g_clear_pointer (&self->gl_texture, sc_gl_texture_free);
}

static gboolean
on_area_render (ScDisplay *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  sc_gl_texture_draw (self->gl_texture,
                      gtk_widget_get_height (widget) * gtk_widget_get_scale_factor (widget));
  return TRUE;
}

static void
add_gl_area (ScDisplay *self)
{
  GdkDisplay *display = gtk_widget_get_display (GTK_WIDGET (self));
  g_autoptr (GdkGLContext) probe = gdk_display_create_gl_context (display, NULL);
  if (probe == NULL || !gdk_gl_context_realize (probe, NULL))
    return;

  self->area = GTK_GL_AREA (gtk_gl_area_new ());
  /* Before GTK 4.12 an area asks for one API only, and fails if the display uses the other. */
  if (gtk_check_version (4, 12, 0) != NULL)
    gtk_gl_area_set_use_es (self->area, gdk_gl_context_get_use_es (probe));
  gtk_gl_area_set_auto_render (self->area, FALSE);
  g_signal_connect_swapped (self->area, "realize", G_CALLBACK (on_area_realize), self);
  g_signal_connect_swapped (self->area, "unrealize", G_CALLBACK (on_area_unrealize), self);
  g_signal_connect_swapped (self->area, "render", G_CALLBACK (on_area_render), self);
  gtk_widget_set_parent (GTK_WIDGET (self->area), GTK_WIDGET (self));
}

static void
sc_display_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ScDisplay *self = SC_DISPLAY (widget);

  if (self->gl_texture != NULL)
    gtk_widget_snapshot_child (widget, GTK_WIDGET (self->area), snapshot);
  else if (self->memory_texture != NULL)
    {
      const ScViewport *viewport = &self->frame->settings.viewport;
      float scale = (float) gtk_widget_get_scale_factor (widget);
      graphene_rect_t bounds =
          GRAPHENE_RECT_INIT (0, 0, viewport->width / scale, viewport->height / scale);

      gtk_snapshot_append_texture (snapshot, self->memory_texture, &bounds);
    }
}

static void
sc_display_dispose (GObject *object)
{
  ScDisplay *self = SC_DISPLAY (object);

  if (self->area != NULL)
    gtk_widget_unparent (GTK_WIDGET (self->area));
  self->area = NULL;
  if (self->session != NULL)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_object (&self->memory_texture);
  g_clear_pointer (&self->frame, sc_frame_free);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (sc_display_parent_class)->dispose (object);
}

static void
sc_display_class_init (ScDisplayClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sc_display_dispose;
  GTK_WIDGET_CLASS (class)->snapshot = sc_display_snapshot;
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (class), GTK_TYPE_BIN_LAYOUT);
  shown_signal = g_signal_new ("shown", SC_TYPE_DISPLAY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
sc_display_init (ScDisplay *self)
{
  add_gl_area (self);
}

ScDisplay *
sc_display_new (ScSession *session)
{
  ScDisplay *self = g_object_new (SC_TYPE_DISPLAY, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_swapped (session, "frame-ready", G_CALLBACK (on_frame_ready), self);
  if (g_getenv ("SEEDCUT_NO_INTEROP") != NULL)
    sc_renderer_set_copy_to_host (sc_session_get_renderer (session), TRUE);
  return self;
}

ScRoute
sc_display_get_route (ScDisplay *self)
{
  return self->route;
}

const ScFrame *
sc_display_get_frame (ScDisplay *self)
{
  return self->frame;
}
