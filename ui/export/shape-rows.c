#include "config.h"

#include "ui/export/shape-rows.h"

#include <glib/gi18n.h>

#include "app/formats/image/encode.h"
#include "ui/panels/ground-chooser.h"
#include "ui/panels/wheel.h"

static const int aspects[][2] = { { 1, 1 }, { 4, 5 }, { 3, 4 }, { 2, 3 }, { 9, 16 },
                                  { 5, 4 }, { 4, 3 }, { 3, 2 }, { 16, 9 } };

struct _ScShapeRows
{
  GtkBox parent_instance;

  ScPreset preset;
  ScShapeOffer offer;
  double unlisted_aspect;
  gboolean is_showing; /* the rows change, but not by the user */

  AdwComboRow *format, *aspect, *background;
  GtkWidget *quality_row, *size_row, *crop_row, *margin_row, *background_group, *ground_row;
  GtkRange *quality;
  GtkWidget *width, *height;
  GtkSwitch *crop, *shadow;
  GtkSpinButton *margin;
  ScGroundChooser *ground;
};

G_DEFINE_FINAL_TYPE (ScShapeRows, sc_shape_rows, GTK_TYPE_BOX)

static guint changed;

static ScFormat
get_format (ScShapeRows *self)
{
  return (ScFormat) self->preset.params.value[SC_PARAM_FORMAT];
}

gboolean
sc_shape_rows_lose_alpha (ScShapeRows *self)
{
  return self->offer.background && self->offer.format
         && !sc_format_spec (get_format (self))->has_alpha
         && sc_preset_get_background (&self->preset) == SC_BACKGROUND_TRANSPARENT;
}

/* All but what the user types, which must stay as it is. */
static void
show_choices (ScShapeRows *self)
{
  const double *value = self->preset.params.value;
  ScBackgroundKind kind = sc_preset_get_background (&self->preset);

  self->is_showing = TRUE;
  adw_combo_row_set_selected (self->format, get_format (self));
  gtk_range_set_value (self->quality, sc_preset_get_quality (&self->preset, get_format (self)));
  gtk_switch_set_active (self->crop, value[SC_PARAM_CROP] != 0);
  adw_combo_row_set_selected (self->background, kind);
  gtk_switch_set_active (self->shadow, sc_preset_has_shadow (&self->preset));
  sc_ground_chooser_show (self->ground, kind, self->preset.background);
  self->is_showing = FALSE;

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->ground_row),
                                 kind == SC_BACKGROUND_COLOR ? _ ("Color") : _ ("Picture"));
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->background),
                               sc_shape_rows_lose_alpha (self) ? _ ("White in this format") : "");
  gtk_widget_set_visible (GTK_WIDGET (self->format), self->offer.format);
  gtk_widget_set_visible (self->quality_row,
                          self->offer.format
                              && sc_params_use (&self->preset.params, SC_PARAM_QUALITY));
  gtk_widget_set_visible (GTK_WIDGET (self->aspect),
                          value[SC_PARAM_WIDTH] == SC_AUTO || value[SC_PARAM_HEIGHT] == SC_AUTO);
  gtk_widget_set_visible (self->crop_row, self->offer.crop);
  gtk_widget_set_visible (self->margin_row, self->offer.crop);
  gtk_widget_set_visible (self->background_group, self->offer.background);
  gtk_widget_set_visible (self->ground_row,
                          kind == SC_BACKGROUND_COLOR || kind == SC_BACKGROUND_PICTURE);
}

/* The list starts with the image's own aspect, and ends with a preset's that it lacks. */
static void
show_aspect (ScShapeRows *self, double aspect)
{
  GtkStringList *list = GTK_STRING_LIST (adw_combo_row_get_model (self->aspect));
  guint usual = 1 + G_N_ELEMENTS (aspects), place = aspect == SC_AUTO ? 0 : usual;
  g_autofree char *other = g_strdup_printf ("%.3g:1", aspect);

  for (guint i = 0; i < G_N_ELEMENTS (aspects); i++)
    if (fabs (aspect * aspects[i][1] / aspects[i][0] - 1) < 1e-4)
      place = 1 + i;
  gtk_string_list_splice (list, usual, g_list_model_get_n_items (G_LIST_MODEL (list)) - usual,
                          (const char *[]){ place == usual ? other : NULL, NULL });
  self->unlisted_aspect = aspect;
  adw_combo_row_set_selected (self->aspect, place);
}

static void
show_side (GtkWidget *entry, double side)
{
  g_autofree char *text = side != SC_AUTO ? g_strdup_printf ("%d", (int) side) : g_strdup ("");

  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  gtk_widget_remove_css_class (entry, "error");
}

static void
announce (ScShapeRows *self)
{
  show_choices (self);
  g_signal_emit (self, changed, 0);
}

static void
read_side (GtkWidget *entry, ScParam side, ScParams *params, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
  g_autoptr (GError) problem = NULL;
  double value = SC_AUTO;

  gtk_widget_remove_css_class (entry, "error");
  if (*text == '\0' || sc_param_parse (side, text, &value, &problem))
    {
      params->value[side] = value;
      return;
    }
  gtk_widget_add_css_class (entry, "error");
  g_clear_error (error);
  g_propagate_error (error, g_steal_pointer (&problem));
}

static void
on_edited (ScShapeRows *self)
{
  g_autoptr (GError) error = NULL;

  if (self->is_showing)
    return;
  read_side (self->width, SC_PARAM_WIDTH, &self->preset.params, &error);
  read_side (self->height, SC_PARAM_HEIGHT, &self->preset.params, &error);

  g_autofree char *problem = g_markup_escape_text (error != NULL ? error->message : "", -1);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->size_row), problem);
  self->preset.params.value[SC_PARAM_CROP] = gtk_switch_get_active (self->crop);
  announce (self);
}

static void
on_format_chosen (ScShapeRows *self)
{
  if (self->is_showing)
    return;
  sc_preset_set_format (&self->preset, adw_combo_row_get_selected (self->format));
  announce (self);
}

static void
on_quality_moved (ScShapeRows *self)
{
  if (self->is_showing)
    return;
  self->preset.params.value[SC_PARAM_QUALITY] = round (gtk_range_get_value (self->quality));
  announce (self);
}

static void
on_aspect_chosen (ScShapeRows *self)
{
  guint place = adw_combo_row_get_selected (self->aspect);

  if (self->is_showing)
    return;
  self->preset.params.value[SC_PARAM_ASPECT] =
      place == 0                       ? SC_AUTO
      : place > G_N_ELEMENTS (aspects) ? self->unlisted_aspect
                                       : (double) aspects[place - 1][0] / aspects[place - 1][1];
  announce (self);
}

/* The margin is meant round the object. */
static void
on_margin_changed (ScShapeRows *self)
{
  double *value = self->preset.params.value;

  if (self->is_showing)
    return;
  if (value[SC_PARAM_MARGIN] == 0)
    value[SC_PARAM_CROP] = TRUE;
  value[SC_PARAM_MARGIN] = gtk_spin_button_get_value (self->margin);
  announce (self);
}

static void
on_background_chosen (ScShapeRows *self)
{
  if (self->is_showing)
    return;
  self->preset.background = sc_ground_chooser_get (self->ground);
  sc_preset_set_background (&self->preset, adw_combo_row_get_selected (self->background),
                            gtk_switch_get_active (self->shadow));
  announce (self);
}

static void
sc_shape_rows_class_init (ScShapeRowsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  changed = g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                          NULL, G_TYPE_NONE, 0);
  g_type_ensure (SC_TYPE_GROUND_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/export/shape-rows.ui");
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, format);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, quality_row);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, quality);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, size_row);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, width);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, height);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, aspect);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, crop_row);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, crop);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, margin_row);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, margin);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, background_group);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, background);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, ground_row);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, ground);
  gtk_widget_class_bind_template_child (widget_class, ScShapeRows, shadow);

  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_format_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_quality_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_aspect_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_margin_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_background_chosen);
}

static void
list_choices (AdwComboRow *row, ScParam param)
{
  const ScParamSpec *spec = sc_param_spec (param);
  g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);

  for (int i = 0; i <= (int) spec->max; i++)
    gtk_string_list_append (list, _ (spec->choices[i].label));
  adw_combo_row_set_model (row, G_LIST_MODEL (list));
}

static void
sc_shape_rows_init (ScShapeRows *self)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new ((const char *[]){ _ ("Auto"), NULL });

  self->is_showing = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (aspects); i++)
    gtk_string_list_take (list, g_strdup_printf ("%d:%d", aspects[i][0], aspects[i][1]));
  adw_combo_row_set_model (self->aspect, G_LIST_MODEL (list));
  list_choices (self->format, SC_PARAM_FORMAT);
  list_choices (self->background, SC_PARAM_BACKGROUND_KIND);
  gtk_range_set_range (self->quality, sc_param_spec (SC_PARAM_QUALITY)->min,
                       sc_param_spec (SC_PARAM_QUALITY)->max);
  gtk_range_set_increments (self->quality, 1, 10);
  gtk_spin_button_set_range (self->margin, 0, sc_param_spec (SC_PARAM_MARGIN)->max);
  gtk_spin_button_set_increments (self->margin, 1, 5);
  sc_sliders_ignore_wheel (GTK_WIDGET (self));
}

const ScPreset *
sc_shape_rows_get_preset (ScShapeRows *self)
{
  return &self->preset;
}

void
sc_shape_rows_set_preset (ScShapeRows *self, const ScPreset *preset)
{
  const double *value = preset->params.value;

  self->preset = *preset;
  self->is_showing = TRUE;
  show_side (self->width, value[SC_PARAM_WIDTH]);
  show_side (self->height, value[SC_PARAM_HEIGHT]);
  show_aspect (self, value[SC_PARAM_ASPECT]);
  gtk_spin_button_set_value (self->margin, value[SC_PARAM_MARGIN]);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->size_row), "");
  show_choices (self);
}

void
sc_shape_rows_offer (ScShapeRows *self, ScShapeOffer offer)
{
  self->offer = offer;
  show_choices (self);
}

gboolean
sc_shape_rows_commit (ScShapeRows *self)
{
  GtkWidget *wrong = gtk_widget_has_css_class (self->width, "error")    ? self->width
                     : gtk_widget_has_css_class (self->height, "error") ? self->height
                                                                        : NULL;

  gtk_spin_button_update (self->margin);
  return wrong == NULL || !gtk_widget_grab_focus (wrong);
}
