#include "ui/canvas/canvas.h"

#include "ui/canvas/keys.h"
#include "ui/canvas/overlay.h"
#include "ui/canvas/pixel-grid.h"
#include "ui/canvas/pointer.h"
#include "ui/locate.h"

#define BRUSH_STEP 1.25
#define BRUSHES_ACROSS_IMAGE 70.0

struct _ScCanvas
{
  GtkWidget parent_instance;

  ScCanvasState state;
  ScDisplay *display;
  ScToolKind before_ruler;
  ScToolKind first_tool; /* the one that suits the document's guide */
  gboolean view_is_lent; /* to an edge tool, after which `own_view` returns */
  ScViewMode own_view;
  GtkEventController *window_keys;
};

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

/* In the order of ScToolKind, ScViewMode, ScBackdrop and ScCompare. */
static const char *const tool_names[] = { "select", "object", "background", "eraser",      "box",
                                          "ruler",  "refine", "keep-hard",  "edge-eraser", NULL };
static const char *const view_names[] = { "overlay", "cutout", "mask", "matte", NULL };
static const char *const backdrop_names[] = { "checkers", "white", "black", NULL };
static const char *const compare_names[] = { "none", "split", "noise", NULL };

/* The window tests and the latency benchmark read these lines. */
static void
log_frame (ScCanvas *self, const ScFrame *frame)
{
  static const char *const routes[] = { "none", "interop", "host-copy", "no-gl" };
  const ScViewport *viewport = &frame->settings.viewport;
  graphene_point_t corner;
  char zoom[G_ASCII_DTOSTR_BUF_SIZE];

  if (!sc_widget_locate (GTK_WIDGET (self), 0, 0, &corner))
    return;
  g_debug ("frame time=%" G_GINT64_FORMAT " document=%u draft=%d cut=%d exact=%d route=%s cpu=%d "
           "left=%d top=%d zoom=%s split=%d view=%s",
           g_get_monotonic_time (), frame->document->serial, frame->draft, frame->cut_is_current,
           frame->cut_is_exact, routes[sc_display_get_route (self->display)],
           sc_device_is_cpu (frame->pixels->device),
           (int) lround (corner.x * self->state.camera.scale) + viewport->left,
           (int) lround (corner.y * self->state.camera.scale) + viewport->top,
           g_ascii_dtostr (zoom, sizeof zoom, viewport->zoom), frame->settings.split,
           view_names[frame->settings.mode]);
}

/* Without the model a click says too little, so the brush comes first. */
static void
offer_tool (ScCanvas *self, const ScParams *params)
{
  gboolean clicks =
      sc_session_has_model (self->state.session) && params->value[SC_PARAM_GUIDE] == SC_GUIDE_SAM;
  ScToolKind tool = clicks ? SC_TOOL_SELECT : SC_TOOL_OBJECT;

  if (tool != self->first_tool && self->state.tool.kind == self->first_tool)
    g_object_set (self, "tool", tool_names[tool], NULL);
  self->first_tool = tool;
}

static void
on_document_changed (ScCanvas *self)
{
  const ScDocument *document = sc_session_get_document (self->state.session);
  const ScParams *params = &document->params;
  ScCamera *camera = &self->state.camera;

  /* A stack's pages may differ in size. */
  if (camera->image_width != document->image->width
      || camera->image_height != document->image->height)
    {
      sc_camera_set_image (camera, document->image->width, document->image->height);
      sc_canvas_state_update_view (&self->state);
    }
  offer_tool (self, params);
  /* The buttons that end a comparison go when Denoise does. */
  if (self->state.compare != SC_COMPARE_NONE && !sc_params_stage_is_on (params, SC_STAGE_DENOISE))
    g_object_set (self, "compare", compare_names[SC_COMPARE_NONE], NULL);
  g_debug ("edit time=%" G_GINT64_FORMAT " document=%u", g_get_monotonic_time (),
           sc_session_get_document (self->state.session)->serial);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_shown (ScCanvas *self)
{
  log_frame (self, sc_display_get_frame (self->display));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ZOOM]);
  sc_canvas_state_changed (&self->state);
}

static void
on_status_changed (ScCanvas *self)
{
  sc_canvas_state_update_preview (&self->state);
}

static void
on_opened (ScCanvas *self)
{
  const ScImage *image = sc_session_get_document (self->state.session)->image;

  /* A drag that began on the last image does not go on here. */
  self->state.tool.state = SC_TOOL_LIFTED;
  self->state.keys_draw = FALSE;
  sc_camera_set_image (&self->state.camera, image->width, image->height);
  g_object_set (self, "brush-size", ceil (MAX (image->width, image->height) / BRUSHES_ACROSS_IMAGE),
                NULL);
}

void
sc_canvas_set_session (ScCanvas *self, ScSession *session)
{
  g_return_if_fail (self->state.session == NULL);

  self->state.session = self->state.tool.session = g_object_ref (session);
  self->state.preview = sc_preview_new (&self->state.tool, GTK_WIDGET (self));
  self->display = sc_display_new (session);
  gtk_widget_set_parent (GTK_WIDGET (self->display), GTK_WIDGET (self));
  g_signal_connect_swapped (self->display, "shown", G_CALLBACK (on_shown), self);
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (on_status_changed), self);
  g_signal_connect_swapped (session, "opened", G_CALLBACK (on_opened), self);
  g_signal_connect_swapped (session, "document-changed", G_CALLBACK (on_document_changed), self);
}

void
sc_canvas_zoom_to (ScCanvas *self, double zoom)
{
  sc_canvas_state_zoom_to (&self->state, zoom);
}

void
sc_canvas_zoom_by (ScCanvas *self, double factor)
{
  sc_canvas_zoom_to (self, self->state.camera.viewport.zoom * factor);
}

void
sc_canvas_zoom_to_fit (ScCanvas *self)
{
  sc_camera_fit (&self->state.camera);
  sc_canvas_state_update_view (&self->state);
}

void
sc_canvas_reveal (ScCanvas *self, double x, double y)
{
  const ScViewport *viewport = &self->state.camera.viewport;

  x = viewport->left + (x + 0.5) * viewport->zoom;
  y = viewport->top + (y + 0.5) * viewport->zoom;
  if (x < 0 || y < 0 || x > viewport->width || y > viewport->height)
    sc_canvas_state_pan (&self->state, (viewport->width / 2.0 - x) / self->state.camera.scale,
                         (viewport->height / 2.0 - y) / self->state.camera.scale);
}

void
sc_canvas_set_contrast (ScCanvas *self, const ScContrast *contrast)
{
  self->state.settings.contrast = *contrast;
  sc_canvas_state_update_view (&self->state);
}

void
sc_canvas_step_brush_size (ScCanvas *self, int steps)
{
  double size = round (self->state.brush_size), scaled = round (size * pow (BRUSH_STEP, steps));

  g_object_set (self, "brush-size",
                CLAMP (scaled != size ? scaled : size + steps, 1, SC_MAX_BRUSH_SIZE), NULL);
}

ScToolKind
sc_canvas_get_tool (ScCanvas *self)
{
  return self->state.tool.kind;
}

ScRoute
sc_canvas_get_route (ScCanvas *self)
{
  return sc_display_get_route (self->display);
}

gboolean
sc_canvas_get_pointed_pixel (ScCanvas *self, int *x, int *y)
{
  if (!self->state.has_pointer)
    return FALSE;

  ScDab dab = sc_canvas_state_dab_at (&self->state, self->state.pointer_x, self->state.pointer_y);
  *x = dab.x;
  *y = dab.y;
  return sc_inside (dab.x, dab.y, self->state.camera.image_width, self->state.camera.image_height);
}

static void
sc_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline G_GNUC_UNUSED)
{
  ScCanvas *self = SC_CANVAS (widget);
  ScPixelGrid grid = sc_pixel_grid_allocate (GTK_WIDGET (self->display), width, height);

  sc_camera_set_frame (&self->state.camera, grid.width, grid.height, grid.scale);
  sc_canvas_state_update_view (&self->state);
}

static void
sc_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ScCanvas *self = SC_CANVAS (widget);

  gtk_widget_snapshot_child (widget, GTK_WIDGET (self->display), snapshot);
  sc_overlay_snapshot (&self->state, sc_display_get_frame (self->display), snapshot);
}

static void
release_keys (ScCanvas *self)
{
  sc_keys_release_all (&self->state);
}

static void
sc_canvas_root (GtkWidget *widget)
{
  ScCanvas *self = SC_CANVAS (widget);

  GTK_WIDGET_CLASS (sc_canvas_parent_class)->root (widget);
  self->window_keys = sc_keys_new_controller (&self->state);
  g_signal_connect_object (gtk_widget_get_root (widget), "notify::is-active",
                           G_CALLBACK (release_keys), self, G_CONNECT_SWAPPED);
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

/* The overlay and the mask do not show the matte, so an edge tool borrows the cut-out. */
static void
take_tool (ScCanvas *self, ScToolKind kind)
{
  ScViewMode view = self->state.settings.mode;

  if (self->state.tool.kind != SC_TOOL_RULER)
    self->before_ruler = self->state.tool.kind;
  self->state.tool.kind = kind;
  if (sc_tool_marks_edge (kind) && (view == SC_VIEW_OVERLAY || view == SC_VIEW_MASK))
    {
      g_object_set (self, "view", view_names[SC_VIEW_CUTOUT], NULL);
      self->own_view = view;
      self->view_is_lent = TRUE;
    }
  else if (!sc_tool_marks_edge (kind) && self->view_is_lent)
    g_object_set (self, "view", view_names[self->own_view], NULL);
}

static void
sc_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  ScCanvas *self = SC_CANVAS (object);

  switch (id)
    {
    case PROP_TOOL:
      take_tool (self, index_of (tool_names, value));
      break;
    case PROP_VIEW:
      self->state.settings.mode = index_of (view_names, value);
      self->view_is_lent = FALSE;
      break;
    case PROP_BACKDROP:
      self->state.settings.backdrop = index_of (backdrop_names, value);
      g_object_set (self, "view", view_names[SC_VIEW_CUTOUT], NULL);
      break;
    case PROP_COMPARE:
      self->state.compare = index_of (compare_names, value);
      break;
    case PROP_HIGHLIGHT:
      self->state.settings.highlight = g_value_get_int (value);
      break;
    case PROP_BRUSH_SIZE:
      self->state.brush_size = g_value_get_double (value);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
  sc_canvas_state_update_view (&self->state);
  sc_canvas_state_changed (&self->state);
}

static void
sc_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  ScCanvas *self = SC_CANVAS (object);

  switch (id)
    {
    case PROP_TOOL:
      g_value_set_static_string (value, tool_names[self->state.tool.kind]);
      break;
    case PROP_VIEW:
      g_value_set_static_string (value, view_names[self->state.settings.mode]);
      break;
    case PROP_BACKDROP:
      g_value_set_static_string (value, backdrop_names[self->state.settings.backdrop]);
      break;
    case PROP_BRUSH_SIZE:
      g_value_set_double (value, self->state.brush_size);
      break;
    case PROP_COMPARE:
      g_value_set_static_string (value, compare_names[self->state.compare]);
      break;
    case PROP_HIGHLIGHT:
      g_value_set_int (value, self->state.settings.highlight);
      break;
    case PROP_ZOOM:
      g_value_set_double (value, self->state.camera.viewport.zoom);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
sc_canvas_dispose (GObject *object)
{
  ScCanvas *self = SC_CANVAS (object);

  if (self->state.session != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->state.session, self);
      gtk_widget_unparent (GTK_WIDGET (self->display));
    }
  g_clear_pointer (&self->state.preview, sc_preview_free);
  g_clear_pointer (&self->state.edge_tint, sc_edge_tint_free);
  g_clear_object (&self->state.session);
  G_OBJECT_CLASS (sc_canvas_parent_class)->dispose (object);
}

static void
put_ruler_away (ScCanvas *self)
{
  g_object_set (self, "tool", tool_names[self->before_ruler], NULL);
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

  properties[PROP_TOOL] =
      g_param_spec_string ("tool", NULL, NULL, tool_names[SC_TOOL_OBJECT], writable);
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
  g_signal_new ("changed", SC_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new_class_handler ("ruled", SC_TYPE_CANVAS, G_SIGNAL_RUN_FIRST,
                              G_CALLBACK (put_ruler_away), NULL, NULL, NULL, G_TYPE_NONE, 1,
                              G_TYPE_DOUBLE);
}

static void
sc_canvas_init (ScCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->state.widget = widget;
  self->state.tool.kind = self->first_tool = SC_TOOL_OBJECT;
  self->state.brush_size = 1;
  self->state.split = 0.5;
  self->state.edge_tint = sc_edge_tint_new ();
  self->state.camera.scale = 1;
  self->state.camera.viewport = (ScViewport){ .zoom = 1, .scale = 1 };
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  sc_pixel_grid_follow_scale (widget);
  sc_pointer_attach (&self->state);
}
