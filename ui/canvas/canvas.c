#include "ui/canvas/canvas-private.h"

#include "ui/debug.h"

#define BRUSH_STEP 1.25
#define BRUSHES_ACROSS_IMAGE 70.0

G_DEFINE_FINAL_TYPE (ScCanvas, sc_canvas, GTK_TYPE_WIDGET)

enum
{
  PROP_TOOL = 1,
  PROP_VIEW,
  PROP_BACKDROP,
  PROP_COMPARE,
  PROP_HIGHLIGHT,
  PROP_BRUSH_SIZE,
  PROP_ZOOM,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint changed_signal;

/* In the order of ScTool, ScViewMode, ScBackdrop and ScCompare. */
static const char *const tool_names[] = { "object", "background", "eraser", "box", NULL };
static const char *const view_names[] = { "overlay", "cutout", "mask", "matte", NULL };
static const char *const backdrop_names[] = { "checkers", "white", "black", NULL };
static const char *const compare_names[] = { "none", "split", "noise", NULL };

void
sc_canvas_emit_changed (ScCanvas *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, changed_signal, 0);
}

void
sc_canvas_update_view (ScCanvas *self)
{
  self->settings.viewport = self->camera.viewport;
  self->settings.show_noise = self->compare == SC_COMPARE_NOISE;
  self->settings.split = (int) (self->camera.viewport.width
                                * (self->original_held                 ? 1
                                   : self->compare == SC_COMPARE_SPLIT ? self->split
                                                                       : 0));
  if (self->session != NULL)
    sc_renderer_set_settings (sc_session_get_renderer (self->session), &self->settings);
}

/* The window tests and the latency benchmark read these lines. */
static void
log_frame (ScCanvas *self, const ScFrame *frame)
{
  static const char *const routes[] = { "none", "interop", "host-copy", "no-gl" };
  const ScViewport *viewport = &frame->settings.viewport;
  graphene_point_t corner;
  char zoom[G_ASCII_DTOSTR_BUF_SIZE];

  if (!sc_debug_locate (GTK_WIDGET (self), 0, 0, &corner))
    return;
  g_debug ("frame time=%" G_GINT64_FORMAT
           " document=%u draft=%d cut=%d exact=%d route=%s cpu=%d left=%d top=%d zoom=%s split=%d",
           g_get_monotonic_time (), frame->document->serial, frame->draft, frame->cut_is_current,
           frame->cut_is_exact, routes[sc_display_get_route (self->display)],
           sc_device_is_cpu (frame->pixels->device),
           (int) corner.x * viewport->scale + viewport->left,
           (int) corner.y * viewport->scale + viewport->top,
           g_ascii_dtostr (zoom, sizeof zoom, viewport->zoom), frame->settings.split);
}

static void
on_document_changed (ScCanvas *self)
{
  const ScParams *params = &sc_session_get_document (self->session)->params;

  /* The buttons that end a comparison go when Denoise does. */
  if (self->compare != SC_COMPARE_NONE && !sc_params_stage_is_on (params, SC_STAGE_DENOISE))
    g_object_set (self, "compare", compare_names[SC_COMPARE_NONE], NULL);
  g_debug ("edit time=%" G_GINT64_FORMAT " document=%u", g_get_monotonic_time (),
           sc_session_get_document (self->session)->serial);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_shown (ScCanvas *self)
{
  log_frame (self, sc_display_get_frame (self->display));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ZOOM]);
  sc_canvas_emit_changed (self);
}

static void
on_opened (ScCanvas *self)
{
  const ScImage *image = sc_session_get_document (self->session)->image;

  sc_camera_set_image (&self->camera, image->width, image->height);
  g_object_set (self, "brush-size", ceil (MAX (image->width, image->height) / BRUSHES_ACROSS_IMAGE),
                NULL);
}

void
sc_canvas_set_session (ScCanvas *self, ScSession *session)
{
  g_return_if_fail (self->session == NULL);

  self->session = g_object_ref (session);
  self->display = sc_display_new (session);
  gtk_widget_set_parent (GTK_WIDGET (self->display), GTK_WIDGET (self));
  g_signal_connect_swapped (self->display, "shown", G_CALLBACK (on_shown), self);
  g_signal_connect_swapped (session, "opened", G_CALLBACK (on_opened), self);
  g_signal_connect_swapped (session, "document-changed", G_CALLBACK (on_document_changed), self);
}

void
sc_canvas_zoom_to (ScCanvas *self, double zoom)
{
  const ScViewport *viewport = &self->camera.viewport;
  double x = self->has_pointer ? self->pointer_x * viewport->scale : viewport->width / 2.0;
  double y = self->has_pointer ? self->pointer_y * viewport->scale : viewport->height / 2.0;

  sc_camera_zoom_to (&self->camera, zoom, x, y);
  sc_canvas_update_view (self);
}

void
sc_canvas_zoom_by (ScCanvas *self, double factor)
{
  sc_canvas_zoom_to (self, self->camera.viewport.zoom * factor);
}

void
sc_canvas_zoom_to_fit (ScCanvas *self)
{
  sc_camera_fit (&self->camera);
  sc_canvas_update_view (self);
}

void
sc_canvas_step_brush_size (ScCanvas *self, int steps)
{
  double size = round (self->brush_size), scaled = round (size * pow (BRUSH_STEP, steps));

  g_object_set (self, "brush-size",
                CLAMP (scaled != size ? scaled : size + steps, 1, SC_MAX_BRUSH_SIZE), NULL);
}

ScRoute
sc_canvas_get_route (ScCanvas *self)
{
  return sc_display_get_route (self->display);
}

gboolean
sc_canvas_get_pointed_pixel (ScCanvas *self, int *x, int *y)
{
  if (!self->has_pointer)
    return FALSE;

  ScDab dab = sc_canvas_dab_at (self, self->pointer_x, self->pointer_y);
  *x = dab.x;
  *y = dab.y;
  return sc_inside (dab.x, dab.y, self->camera.image_width, self->camera.image_height);
}

static void
sc_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  ScCanvas *self = SC_CANVAS (widget);
  int scale = gtk_widget_get_scale_factor (widget), minimum = 0;

  gtk_widget_measure (GTK_WIDGET (self->display), GTK_ORIENTATION_HORIZONTAL, -1, &minimum, NULL,
                      NULL, NULL);
  gtk_widget_allocate (GTK_WIDGET (self->display), width, height, baseline, NULL);
  sc_camera_set_frame (&self->camera, width * scale, height * scale, scale);
  sc_canvas_update_view (self);
}

static void
sc_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ScCanvas *self = SC_CANVAS (widget);

  gtk_widget_snapshot_child (widget, GTK_WIDGET (self->display), snapshot);
  sc_canvas_snapshot_overlay (self, snapshot);
}

/* Held keys must work wherever the focus is, so they are watched on the window. */
static void
sc_canvas_root (GtkWidget *widget)
{
  ScCanvas *self = SC_CANVAS (widget);

  GTK_WIDGET_CLASS (sc_canvas_parent_class)->root (widget);
  self->window_keys = sc_canvas_new_key_controller (self);
  gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (widget)), self->window_keys);
}

static void
sc_canvas_unroot (GtkWidget *widget)
{
  ScCanvas *self = SC_CANVAS (widget);

  gtk_widget_remove_controller (GTK_WIDGET (gtk_widget_get_root (widget)),
                                g_steal_pointer (&self->window_keys));
  GTK_WIDGET_CLASS (sc_canvas_parent_class)->unroot (widget);
}

static int
index_of (const char *const *names, const GValue *value)
{
  for (int i = 0; names[i] != NULL; i++)
    if (g_strcmp0 (names[i], g_value_get_string (value)) == 0)
      return i;
  return 0;
}

static void
sc_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  ScCanvas *self = SC_CANVAS (object);

  switch (id)
    {
    case PROP_TOOL:
      self->tool = index_of (tool_names, value);
      break;
    case PROP_VIEW:
      self->settings.mode = index_of (view_names, value);
      break;
    case PROP_BACKDROP:
      self->settings.backdrop = index_of (backdrop_names, value);
      break;
    case PROP_COMPARE:
      self->compare = index_of (compare_names, value);
      break;
    case PROP_HIGHLIGHT:
      self->settings.highlight = g_value_get_int (value);
      break;
    case PROP_BRUSH_SIZE:
      self->brush_size = g_value_get_double (value);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
  sc_canvas_update_view (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
sc_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  ScCanvas *self = SC_CANVAS (object);

  switch (id)
    {
    case PROP_TOOL:
      g_value_set_static_string (value, tool_names[self->tool]);
      break;
    case PROP_VIEW:
      g_value_set_static_string (value, view_names[self->settings.mode]);
      break;
    case PROP_BACKDROP:
      g_value_set_static_string (value, backdrop_names[self->settings.backdrop]);
      break;
    case PROP_BRUSH_SIZE:
      g_value_set_double (value, self->brush_size);
      break;
    case PROP_COMPARE:
      g_value_set_static_string (value, compare_names[self->compare]);
      break;
    case PROP_HIGHLIGHT:
      g_value_set_int (value, self->settings.highlight);
      break;
    case PROP_ZOOM:
      g_value_set_double (value, self->camera.viewport.zoom);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
sc_canvas_dispose (GObject *object)
{
  ScCanvas *self = SC_CANVAS (object);

  if (self->session != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->session, self);
      gtk_widget_unparent (GTK_WIDGET (self->display));
    }
  g_clear_object (&self->session);
  G_OBJECT_CLASS (sc_canvas_parent_class)->dispose (object);
}

static void
sc_canvas_class_init (ScCanvasClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  GParamFlags writable = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->dispose = sc_canvas_dispose;
  object_class->set_property = sc_canvas_set_property;
  object_class->get_property = sc_canvas_get_property;
  widget_class->size_allocate = sc_canvas_size_allocate;
  widget_class->snapshot = sc_canvas_snapshot;
  widget_class->root = sc_canvas_root;
  widget_class->unroot = sc_canvas_unroot;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  properties[PROP_TOOL] = g_param_spec_string ("tool", NULL, NULL, tool_names[0], writable);
  properties[PROP_VIEW] = g_param_spec_string ("view", NULL, NULL, view_names[0], writable);
  properties[PROP_BACKDROP] =
      g_param_spec_string ("backdrop", NULL, NULL, backdrop_names[0], writable);
  properties[PROP_COMPARE] =
      g_param_spec_string ("compare", NULL, NULL, compare_names[0], writable);
  properties[PROP_HIGHLIGHT] =
      g_param_spec_int ("highlight", NULL, NULL, 0, SC_MAX_COLORS, 0, writable);
  properties[PROP_BRUSH_SIZE] =
      g_param_spec_double ("brush-size", NULL, NULL, 1, SC_MAX_BRUSH_SIZE, 1, writable);
  properties[PROP_ZOOM] = g_param_spec_double ("zoom", NULL, NULL, 0, G_MAXDOUBLE, 1,
                                               G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  changed_signal = g_signal_new ("changed", SC_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
sc_canvas_init (ScCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->brush_size = 1;
  self->split = 0.5;
  self->camera.viewport = (ScViewport){ .zoom = 1, .scale = 1 };
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (gtk_widget_queue_allocate), NULL);
  sc_canvas_add_controllers (self);
}
