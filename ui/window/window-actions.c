#include "ui/window/window-private.h"

#define ZOOM_STEP G_SQRT2

typedef enum
{
  ALWAYS,
  WITH_DOCUMENT,
  WITH_FILE,
  WITH_PALETTE,
  WITH_LOCKS,
  WITH_MARKS,
  WITH_UNDO,
  WITH_REDO,
} Availability;

typedef struct
{
  const char *name;
  void (*activate) (ScWindow *self);
  Availability available;
  const char *keys; /* as gtk_shortcut_trigger_parse_string() reads them */
} Action;

static ScCanvas *
canvas (ScWindow *self)
{
  return sc_editor_get_canvas (self->editor);
}
static void
undo (ScWindow *self)
{
  sc_session_travel (self->session, -1);
}
static void
redo (ScWindow *self)
{
  sc_session_travel (self->session, 1);
}
static void
export_palette (ScWindow *self)
{
  sc_window_export (self, SC_EXPORT_PALETTE);
}

static void
export_histogram (ScWindow *self)
{
  sc_window_export (self, SC_EXPORT_HISTOGRAM);
}

static void
unlock_colors (ScWindow *self)
{
  sc_session_lock_colors (self->session, NULL, 0);
}

static void
previous_image (ScWindow *self)
{
  sc_window_step_folder (self, -1);
}

static void
next_image (ScWindow *self)
{
  sc_window_step_folder (self, 1);
}

static void
toggle (ScWindow *self, ScParam param)
{
  sc_session_set_param (self->session, param,
                        sc_session_get_document (self->session)->params.value[param] == 0);
}

static void
toggle_denoise (ScWindow *self)
{
  toggle (self, SC_PARAM_DENOISE);
}

static void
toggle_colors (ScWindow *self)
{
  toggle (self, SC_PARAM_COLORS);
}
static void
export_mask (ScWindow *self)
{
  sc_window_export (self, SC_EXPORT_MASK);
}
static void
export_strokes (ScWindow *self)
{
  sc_window_export (self, SC_EXPORT_STROKES);
}
static void
zoom_in (ScWindow *self)
{
  sc_canvas_zoom_by (canvas (self), ZOOM_STEP);
}
static void
zoom_out (ScWindow *self)
{
  sc_canvas_zoom_by (canvas (self), 1 / ZOOM_STEP);
}
static void
zoom_100 (ScWindow *self)
{
  sc_canvas_zoom_to (canvas (self), 1);
}
static void
zoom_fit (ScWindow *self)
{
  sc_canvas_zoom_to_fit (canvas (self));
}
static void
larger_brush (ScWindow *self)
{
  sc_canvas_step_brush_size (canvas (self), 1);
}
static void
smaller_brush (ScWindow *self)
{
  sc_canvas_step_brush_size (canvas (self), -1);
}
static void
close_window (ScWindow *self)
{
  gtk_window_close (GTK_WINDOW (self));
}

static void
clear_strokes (ScWindow *self)
{
  const ScDocument *document = sc_session_get_document (self->session);
  g_autoptr (ScDocument) cleared = sc_document_new (document->image);

  sc_document_adopt_settings (cleared, document);
  sc_session_edit (self->session, cleared);
}

static const Action actions[] = {
  { "win.open", sc_window_choose_file, ALWAYS, "<Control>o" },
  { "win.open-sample", sc_window_open_sample, ALWAYS, NULL },
  { "win.paste", sc_window_paste, ALWAYS, "<Control>v" },
  { "win.close", close_window, ALWAYS, "<Control>w" },
  { "win.previous-image", previous_image, WITH_FILE, "Page_Up" },
  { "win.next-image", next_image, WITH_FILE, "Page_Down" },
  { "win.save", sc_window_save, WITH_DOCUMENT, "<Control>s" },
  { "win.save-as", sc_window_save_as, WITH_DOCUMENT, "<Shift><Control>s" },
  { "win.import-mask", sc_window_import_mask, WITH_DOCUMENT, "<Control>i" },
  { "win.import-strokes", sc_window_import_strokes, WITH_DOCUMENT, "<Control><Alt>i" },
  { "win.import-palette", sc_window_import_palette, WITH_DOCUMENT, NULL },
  { "win.export-palette", export_palette, WITH_PALETTE, NULL },
  { "win.export-histogram", export_histogram, WITH_DOCUMENT, NULL },
  { "win.unlock-colors", unlock_colors, WITH_LOCKS, NULL },
  { "win.toggle-denoise", toggle_denoise, WITH_DOCUMENT, "d" },
  { "win.toggle-colors", toggle_colors, WITH_DOCUMENT, "k" },
  { "win.shortcuts", sc_window_show_shortcuts, ALWAYS, "<Control>question" },
  { "win.about", sc_window_show_about, ALWAYS, NULL },
  { "win.export", sc_window_show_export_dialog, WITH_DOCUMENT, "<Control>e" },
  { "win.export-mask", export_mask, WITH_MARKS, "<Control>m" },
  { "win.export-strokes", export_strokes, WITH_MARKS, "<Shift><Control>m" },
  { "win.copy", sc_window_copy, WITH_DOCUMENT, "<Control>c" },
  { "win.undo", undo, WITH_UNDO, "<Control>z" },
  { "win.redo", redo, WITH_REDO, "<Shift><Control>z|<Control>y" },
  { "win.clear-strokes", clear_strokes, WITH_MARKS, NULL },
  { "win.zoom-in", zoom_in, WITH_DOCUMENT, "plus|equal|KP_Add|<Control>plus|<Control>equal" },
  { "win.zoom-out", zoom_out, WITH_DOCUMENT, "minus|KP_Subtract|<Control>minus" },
  { "win.zoom-100", zoom_100, WITH_DOCUMENT, "<Control>1" },
  { "win.zoom-fit", zoom_fit, WITH_DOCUMENT, "<Control>0" },
  { "win.larger-brush", larger_brush, WITH_DOCUMENT, "bracketright" },
  { "win.smaller-brush", smaller_brush, WITH_DOCUMENT, "bracketleft" },
};

static const struct
{
  guint key;
  const char *action;
  const char *target;
} mode_keys[] = {
  { GDK_KEY_o, "win.tool", "object" },  { GDK_KEY_b, "win.tool", "background" },
  { GDK_KEY_e, "win.tool", "eraser" },  { GDK_KEY_r, "win.tool", "box" },
  { GDK_KEY_1, "win.view", "overlay" }, { GDK_KEY_2, "win.view", "cutout" },
  { GDK_KEY_3, "win.view", "mask" },    { GDK_KEY_4, "win.view", "matte" },
};

static void
on_action (GtkWidget *widget, const char *name, GVariant *parameter G_GNUC_UNUSED)
{
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_str_equal (actions[i].name, name))
      actions[i].activate (SC_WINDOW (widget));
}

static void
on_toast (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *text)
{
  sc_window_toast (SC_WINDOW (widget), "%s", g_variant_get_string (text, NULL));
}

static void
on_open_uri (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  sc_window_open_file (SC_WINDOW (widget), file);
}

/* These shortcuts come after the focused widget's, so an entry keeps its letters and its Ctrl+V. */
void
sc_window_install_actions (GtkWidgetClass *widget_class)
{
  for (const Action *action = actions; action < actions + G_N_ELEMENTS (actions); action++)
    {
      gtk_widget_class_install_action (widget_class, action->name, NULL, on_action);
      if (action->keys == NULL)
        continue;

      g_autoptr (GtkShortcut) shortcut = gtk_shortcut_new (
          gtk_shortcut_trigger_parse_string (action->keys), gtk_named_action_new (action->name));
      gtk_widget_class_add_shortcut (widget_class, shortcut);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (mode_keys); i++)
    gtk_widget_class_add_binding_action (widget_class, mode_keys[i].key, 0, mode_keys[i].action,
                                         "s", mode_keys[i].target);
  gtk_widget_class_install_action (widget_class, "win.toast", "s", on_toast);
  gtk_widget_class_install_action (widget_class, "win.open-uri", "s", on_open_uri);
}

void
sc_window_add_canvas_actions (ScWindow *self)
{
  static const char *const properties[] = { "tool", "view", "backdrop", "compare" };

  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    {
      g_autoptr (GPropertyAction) action =
          g_property_action_new (properties[i], canvas (self), properties[i]);
      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
    }
}

void
sc_window_update_actions (ScWindow *self)
{
  const ScDocument *document = sc_session_get_document (self->session);
  const gboolean available[] = {
    [ALWAYS] = TRUE,
    [WITH_DOCUMENT] = document != NULL,
    [WITH_FILE] = document != NULL && document->image->path != NULL,
    [WITH_PALETTE] = document != NULL && sc_params_stage_is_on (&document->params, SC_STAGE_COLORS),
    [WITH_LOCKS] = document != NULL && document->locked != NULL,
    [WITH_MARKS] = document != NULL && sc_document_has_marks (document),
    [WITH_UNDO] = sc_session_can_travel (self->session, -1),
    [WITH_REDO] = sc_session_can_travel (self->session, 1),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), actions[i].name,
                                   available[actions[i].available]);
}
