#include "config.h"

#include "ui/panels/param-row.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "ui/locate.h"

struct _ScParamRow
{
  GtkListBoxRow parent_instance;

  ScSession *session; /* outlives the row */
  ScParam param;
  gboolean refreshing;
  gboolean dragging;
  double shown; /* the number in the entry */

  GtkLabel *label;
  GtkSwitch *toggle;
  GtkDropDown *choices;
  GtkWidget *reset;
  GtkEditable *entry;
  GtkRange *scale;
};

G_DEFINE_FINAL_TYPE (ScParamRow, sc_param_row, GTK_TYPE_LIST_BOX_ROW)

/* A number grows as its slider moves right, so one that would fall is shown as its reciprocal. */
static gboolean
is_inverted (const ScParamSpec *spec)
{
  return spec->scale == SC_SCALE_LOG_REVERSED;
}

static char *
format_for_user (const ScParamSpec *spec, double value)
{
  if (is_inverted (spec))
    return value > 0 ? g_strdup_printf ("%.4g", 1 / value) : g_strdup ("∞");
  return g_strdup_printf (spec->kind == SC_KIND_INTEGER ? "%.0f" : "%.4g", value);
}

static char *
make_title (const ScParamSpec *spec)
{
  if (is_inverted (spec))
    return g_strdup_printf ("1 / %s", _ (spec->label));
  return spec->unit != NULL ? g_strdup_printf ("%s (%s)", _ (spec->label), _ (spec->unit))
                            : g_strdup (_ (spec->label));
}

static const char *
explain (const ScParamSpec *spec)
{
  return is_inverted (spec) ? _ ("Larger values smooth more") : _ (spec->help);
}

/* What is being typed stays until the value itself changes. */
static void
show_number (ScParamRow *self, const ScDocument *document)
{
  const ScParamSpec *spec = sc_param_spec (self->param);
  ScParams resolved = sc_session_resolve_params (self->session);
  double value = resolved.value[self->param];

  if (value != self->shown)
    {
      g_autofree char *text = format_for_user (spec, value);

      gtk_editable_set_text (self->entry, text);
      self->shown = value;
    }
  if (!self->dragging)
    gtk_range_set_value (self->scale, sc_param_to_position (&resolved, self->param, value));
  gtk_widget_set_sensitive (self->reset,
                            sc_document_get_param (document, self->param) != spec->fallback);
}

static void
refresh (ScParamRow *self)
{
  const ScDocument *document = sc_session_get_document (self->session);
  const ScParamSpec *spec = sc_param_spec (self->param);

  if (document == NULL)
    return;
  gtk_widget_set_visible (GTK_WIDGET (self), sc_params_use (&document->params, self->param));
  self->refreshing = TRUE;
  if (spec->kind == SC_KIND_SWITCH)
    gtk_switch_set_active (self->toggle, sc_document_get_param (document, self->param) != 0);
  else if (spec->kind == SC_KIND_CHOICE)
    gtk_drop_down_set_selected (self->choices,
                                (guint) sc_document_get_param (document, self->param));
  else if (gtk_widget_get_visible (GTK_WIDGET (self)))
    show_number (self, document);
  self->refreshing = FALSE;
}

static double
value_at (ScParamRow *self, double position)
{
  ScParams resolved = sc_session_resolve_params (self->session);

  return sc_param_from_position (&resolved, self->param, CLAMP (position, 0, 1));
}

static void
set_value (ScParamRow *self, double value)
{
  if (!self->refreshing && sc_session_get_document (self->session) != NULL)
    sc_session_set_param (self->session, self->param, value);
}

static void
on_toggled (ScParamRow *self)
{
  set_value (self, gtk_switch_get_active (self->toggle));
}

static void
on_chosen (ScParamRow *self)
{
  set_value (self, gtk_drop_down_get_selected (self->choices));
}

static void
on_reset (ScParamRow *self)
{
  set_value (self, sc_param_spec (self->param)->fallback);
}

static void
on_slid (ScParamRow *self)
{
  if (!self->refreshing)
    set_value (self, value_at (self, gtk_range_get_value (self->scale)));
}

/* Whole numbers lie unevenly along the slider, so a key steps by one instead of by distance. */
static gboolean
on_change_value (ScParamRow *self, GtkScrollType scroll, double position)
{
  const ScParamSpec *spec = sc_param_spec (self->param);
  double value = self->shown;
  double from = gtk_range_get_value (self->scale);

  if (spec->kind != SC_KIND_INTEGER || scroll == GTK_SCROLL_JUMP || position == from
      || value_at (self, position) != value)
    return GDK_EVENT_PROPAGATE;
  set_value (self, CLAMP (value + (position > from ? 1 : -1), spec->min, spec->max));
  return GDK_EVENT_STOP;
}

static gboolean
check_stability (ScParamRow *self, double value, GError **error)
{
  ScParams typed = sc_session_resolve_params (self->session);

  typed.value[self->param] = value;
  return sc_param_spec (self->param)->role != SC_ROLE_TIMESTEP
         || sc_params_check_timesteps (&typed, error);
}

static void
on_typed (ScParamRow *self)
{
  const ScParamSpec *spec = sc_param_spec (self->param);
  if (sc_session_get_document (self->session) == NULL)
    return;

  g_autofree char *text = g_strdup (gtk_editable_get_text (self->entry));
  g_autofree char *shown = format_for_user (spec, self->shown);
  g_autoptr (GError) error = NULL;
  double value = 0;
  if (g_str_equal (text, shown))
    return;

  if (sc_param_parse_shown (self->param, g_strdelimit (text, localeconv ()->decimal_point, '.'),
                            &value, &error)
      && check_stability (self, value, &error))
    set_value (self, value);
  else
    {
      g_prefix_error (&error, "%s: ", gtk_label_get_text (self->label));
      gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", error->message);
    }
  self->shown = NAN;
  refresh (self);
}

/* GtkScale does not say when a drag begins or ends, and its own gesture claims the events. */
static gboolean
on_scale_event (ScParamRow *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    {
      self->dragging = TRUE;
      sc_session_begin_gesture (self->session);
    }
  else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL)
    {
      self->dragging = FALSE;
      sc_session_end_gesture (self->session);
    }
  return GDK_EVENT_PROPAGATE;
}

/* The window tests and the latency benchmark find the sliders by these lines. */
static void
log_focused_scale (ScParamRow *self)
{
  GtkWidget *scale = GTK_WIDGET (self->scale);
  graphene_point_t middle;

  if (gtk_widget_has_focus (scale)
      && sc_widget_locate (scale,
                           (float) gtk_range_get_value (self->scale) * gtk_widget_get_width (scale),
                           gtk_widget_get_height (scale) / 2.0f, &middle))
    g_debug ("slider name=%s x=%d y=%d", sc_param_spec (self->param)->flag, (int) middle.x,
             (int) middle.y);
}

static void
sc_param_row_class_init (ScParamRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/panels/param-row.ui");
  gtk_widget_class_bind_template_child (widget_class, ScParamRow, label);
  gtk_widget_class_bind_template_child (widget_class, ScParamRow, toggle);
  gtk_widget_class_bind_template_child (widget_class, ScParamRow, choices);
  gtk_widget_class_bind_template_child (widget_class, ScParamRow, reset);
  gtk_widget_class_bind_template_child (widget_class, ScParamRow, entry);
  gtk_widget_class_bind_template_child (widget_class, ScParamRow, scale);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
  gtk_widget_class_bind_template_callback (widget_class, on_change_value);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_scale_event);
}

static void
sc_param_row_init (ScParamRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->scale, "notify::has-focus", G_CALLBACK (log_focused_scale), self);
}

static void
show_control (gpointer control, const ScParamSpec *spec)
{
  g_autofree char *title = is_inverted (spec) ? make_title (spec) : g_strdup (_ (spec->label));

  gtk_widget_set_visible (control, TRUE);
  gtk_accessible_update_property (control, GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, explain (spec), -1);
}

GtkWidget *
sc_param_row_new (ScSession *session, ScParam param)
{
  ScParamRow *self = g_object_new (SC_TYPE_PARAM_ROW, NULL);
  const ScParamSpec *spec = sc_param_spec (param);
  g_autofree char *title = make_title (spec);

  self->session = session;
  self->param = param;
  self->shown = NAN;
  gtk_label_set_text (self->label, title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->label), explain (spec));

  if (spec->kind == SC_KIND_SWITCH)
    show_control (self->toggle, spec);
  else if (spec->kind == SC_KIND_CHOICE)
    {
      g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
      for (int i = 0; i <= (int) spec->max; i++)
        gtk_string_list_append (labels, _ (spec->choices[i].label));
      gtk_drop_down_set_model (self->choices, G_LIST_MODEL (labels));
      show_control (self->choices, spec);
    }
  else
    {
      show_control (self->entry, spec);
      show_control (self->scale, spec);
      gtk_widget_set_visible (self->reset, TRUE);
      if (spec->fallback == SC_AUTO)
        gtk_widget_set_tooltip_text (self->reset, _ ("Choose Automatically"));
    }
  g_signal_connect_object (session, "status-changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
