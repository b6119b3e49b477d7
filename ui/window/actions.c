#include "config.h"

#include "ui/window/actions.h"

#include <glib/gi18n.h>

#include "ui/model/preferences-dialog.h"
#include "ui/window/count-commands.h"
#include "ui/window/exporting.h"
#include "ui/window/folder-commands.h"
#include "ui/window/help.h"
#include "ui/window/importing.h"
#include "ui/window/object-commands.h"
#include "ui/window/opening.h"
#include "ui/window/saving.h"
#include "ui/window/transfer.h"

#define ZOOM_STEP G_SQRT2

typedef enum
{
  ALWAYS,
  WITH_DOCUMENT,
  WITH_FILE,
  WITH_FOLDER,
  WITH_PALETTE,
  WITH_LOCKS,
  WITH_OBJECT,
  WITH_EDGE_MARKS,
  WITH_UNDO,
  WITH_REDO,
} Availability;

typedef struct
{
  const char *name;
  void (*activate) (ScShell *shell);
  Availability available;
  const char *keys; /* as gtk_shortcut_trigger_parse_string() reads them */
} Action;

static void
undo (ScShell *shell)
{
  sc_session_travel (sc_shell_get_session (shell), -1);
}

static void
redo (ScShell *shell)
{
  sc_session_travel (sc_shell_get_session (shell), 1);
}

static void
export_palette (ScShell *shell)
{
  sc_export_directly (shell, SC_EXPORT_PALETTE);
}

static void
export_histogram (ScShell *shell)
{
  sc_export_directly (shell, SC_EXPORT_HISTOGRAM);
}

static void
unlock_colors (ScShell *shell)
{
  sc_session_lock_colors (sc_shell_get_session (shell), NULL, 0);
}

static void
clear_edge_marks (ScShell *shell)
{
  sc_session_clear_edge_marks (sc_shell_get_session (shell));
}

static void
previous_image (ScShell *shell)
{
  sc_open_neighbour (shell, -1);
}

static void
next_image (ScShell *shell)
{
  sc_open_neighbour (shell, 1);
}

static void
toggle (ScShell *shell, ScParam param)
{
  sc_session_set_param (sc_shell_get_session (shell), param,
                        sc_shell_get_document (shell)->params.value[param] == 0);
}

static void
toggle_denoise (ScShell *shell)
{
  toggle (shell, SC_PARAM_DENOISE);
}

static void
toggle_colors (ScShell *shell)
{
  toggle (shell, SC_PARAM_COLORS);
}

static void
toggle_find (ScShell *shell)
{
  toggle (shell, SC_PARAM_FIND);
}

static void
export_marked (ScShell *shell, ScExportKind kind)
{
  const ScDocument *document = sc_shell_get_document (shell);

  if (sc_document_has_marks (document)
      || (kind == SC_EXPORT_MEASUREMENTS
          && (document->pages != NULL || sc_document_is_counting (document))))
    sc_export_directly (shell, kind);
  else
    sc_shell_toast (shell, _ ("Select an object first"));
}

static void
export_measurements (ScShell *shell)
{
  export_marked (shell, SC_EXPORT_MEASUREMENTS);
}

static void
export_mask (ScShell *shell)
{
  export_marked (shell, SC_EXPORT_MASK);
}

static void
export_strokes (ScShell *shell)
{
  export_marked (shell, SC_EXPORT_STROKES);
}

static void
zoom_in (ScShell *shell)
{
  sc_canvas_zoom_by (sc_shell_get_canvas (shell), ZOOM_STEP);
}

static void
zoom_out (ScShell *shell)
{
  sc_canvas_zoom_by (sc_shell_get_canvas (shell), 1 / ZOOM_STEP);
}

static void
zoom_100 (ScShell *shell)
{
  sc_canvas_zoom_to (sc_shell_get_canvas (shell), 1);
}

static void
zoom_fit (ScShell *shell)
{
  sc_canvas_zoom_to_fit (sc_shell_get_canvas (shell));
}

static void
larger_brush (ScShell *shell)
{
  sc_canvas_step_brush_size (sc_shell_get_canvas (shell), 1);
}

static void
smaller_brush (ScShell *shell)
{
  sc_canvas_step_brush_size (sc_shell_get_canvas (shell), -1);
}

static void
close_window (ScShell *shell)
{
  gtk_window_close (sc_shell_get_window (shell));
}

static void
show_preferences (ScShell *shell)
{
  sc_preferences_dialog_present (sc_shell_get_window (shell));
}

static const Action actions[] = {
  { "open", sc_open_chosen_file, ALWAYS, "<Control>o" },
  { "open-folder", sc_open_chosen_folder, ALWAYS, "<Shift><Control>o" },
  { "open-sample", sc_open_sample, ALWAYS, NULL },
  { "paste", sc_transfer_paste, ALWAYS, "<Control>v" },
  { "close", close_window, ALWAYS, "<Control>w" },
  { "previous-image", previous_image, WITH_FILE, "Page_Up" },
  { "next-image", next_image, WITH_FILE, "Page_Down" },
  { "finish-image", sc_command_finish_image, WITH_FOLDER, "f" },
  { "apply-to-all", sc_command_apply_to_all, WITH_FOLDER, NULL },
  { "import-coco", sc_command_import_coco, WITH_FOLDER, NULL },
  { "import-dataset", sc_command_import_dataset, WITH_FOLDER, NULL },
  { "export-all", sc_export_all_by_dialog, WITH_FOLDER, "<Shift><Control>e" },
  { "save", sc_save, WITH_DOCUMENT, "<Control>s" },
  { "save-as", sc_save_as, WITH_DOCUMENT, "<Shift><Control>s" },
  { "import-mask", sc_import_mask, WITH_DOCUMENT, "<Control>i" },
  { "import-strokes", sc_import_strokes, WITH_DOCUMENT, "<Control><Alt>i" },
  { "import-palette", sc_import_palette, WITH_DOCUMENT, NULL },
  { "export-palette", export_palette, WITH_PALETTE, NULL },
  { "export-histogram", export_histogram, WITH_DOCUMENT, NULL },
  { "unlock-colors", unlock_colors, WITH_LOCKS, NULL },
  { "toggle-denoise", toggle_denoise, WITH_DOCUMENT, "d" },
  { "toggle-colors", toggle_colors, WITH_DOCUMENT, "k" },
  { "toggle-find", toggle_find, WITH_DOCUMENT, "<Control>f" },
  { "keep-finds", sc_command_keep_finds, WITH_DOCUMENT, NULL },
  { "previous-page", sc_command_previous_page, WITH_DOCUMENT, "less" },
  { "next-page", sc_command_next_page, WITH_DOCUMENT, "greater" },
  { "next-channel", sc_command_next_channel, WITH_DOCUMENT, "a" },
  { "export-measurements", export_measurements, WITH_DOCUMENT, "<Shift><Control>t" },
  { "help", sc_help_show_manual, ALWAYS, "F1" },
  { "shortcuts", sc_help_show_shortcuts, ALWAYS, "<Control>question" },
  { "preferences", show_preferences, ALWAYS, "<Control>comma" },
  { "about", sc_help_show_about, ALWAYS, NULL },
  { "export", sc_export_by_dialog, WITH_DOCUMENT, "<Control>e" },
  { "export-again", sc_export_again, WITH_DOCUMENT, "<Control>r" },
  { "export-mask", export_mask, WITH_DOCUMENT, "<Control>m" },
  { "export-strokes", export_strokes, WITH_DOCUMENT, "<Shift><Control>m" },
  { "copy", sc_export_to_clipboard, WITH_DOCUMENT, "<Control>c" },
  { "cancel", sc_shell_cancel, ALWAYS, "Escape" },
  { "undo", undo, WITH_UNDO, "<Control>z" },
  { "redo", redo, WITH_REDO, "<Shift><Control>z|<Control>y" },
  { "add-object", sc_command_add_object, WITH_DOCUMENT, "n" },
  { "previous-object", sc_command_select_previous, WITH_DOCUMENT, "comma" },
  { "next-object", sc_command_select_next, WITH_DOCUMENT, "period" },
  { "edit-classes", sc_command_edit_classes, WITH_DOCUMENT, NULL },
  { "rename-object", sc_command_rename, WITH_OBJECT, "F2" },
  { "type-class", sc_command_reclassify, WITH_OBJECT, "c" },
  { "recolor-object", sc_command_recolor, WITH_OBJECT, "<Shift>c" },
  { "hide-objects", sc_command_toggle_hidden, WITH_OBJECT, "v" },
  { "lock-objects", sc_command_toggle_locked, WITH_OBJECT, "l" },
  { "merge-objects", sc_command_merge, WITH_OBJECT, "m" },
  { "split-object", sc_command_split, WITH_OBJECT, "<Shift>m" },
  { "delete-objects", sc_command_delete, WITH_OBJECT, "Delete|KP_Delete" },
  { "next-reading", sc_command_step_reading, WITH_OBJECT, "x" },
  { "clear-strokes", sc_command_clear, WITH_OBJECT, NULL },
  { "clear-edge-marks", clear_edge_marks, WITH_EDGE_MARKS, NULL },
  { "zoom-in", zoom_in, WITH_DOCUMENT, "plus|equal|KP_Add|<Control>plus|<Control>equal" },
  { "zoom-out", zoom_out, WITH_DOCUMENT, "minus|KP_Subtract|<Control>minus" },
  { "zoom-100", zoom_100, WITH_DOCUMENT, "<Control>1" },
  { "zoom-fit", zoom_fit, WITH_DOCUMENT, "<Control>0" },
  { "larger-brush", larger_brush, WITH_DOCUMENT, "bracketright" },
  { "smaller-brush", smaller_brush, WITH_DOCUMENT, "bracketleft" },
};

static const struct
{
  const char *keys, *mode, *target;
} mode_keys[] = {
  { "s", "tool", "select" },   { "o", "tool", "object" },    { "b", "tool", "background" },
  { "e", "tool", "eraser" },   { "r", "tool", "box" },       { "u", "tool", "ruler" },
  { "g", "tool", "refine" },   { "j", "tool", "keep-hard" }, { "w", "tool", "edge-eraser" },
  { "F5", "view", "overlay" }, { "F6", "view", "cutout" },   { "F7", "view", "mask" },
  { "F8", "view", "matte" },
};

/* These follow the canvas's properties of the same names. */
static const char *const modes[] = { "tool", "view", "backdrop", "compare" };

static void
on_activate (GAction *activated, GVariant *parameter G_GNUC_UNUSED, ScShell *shell)
{
  const Action *action = g_object_get_data (G_OBJECT (activated), "action");

  action->activate (shell);
}

static void
on_toast (GSimpleAction *action G_GNUC_UNUSED, GVariant *text, gpointer shell)
{
  sc_shell_toast (shell, g_variant_get_string (text, NULL));
}

static void
on_open_uri (GSimpleAction *action G_GNUC_UNUSED, GVariant *uri, gpointer shell)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  sc_open_file (shell, file);
}

static void
on_set_class (GSimpleAction *action G_GNUC_UNUSED, GVariant *number, gpointer shell)
{
  if (sc_shell_get_document (shell) != NULL)
    sc_command_set_class (shell, g_variant_get_int32 (number));
}

/* In a folder the numbers are the classes', and else the views'. */
static void
on_number_key (GSimpleAction *action, GVariant *number, gpointer shell)
{
  static const char *const views[] = { "overlay", "cutout", "mask", "matte" };
  guint view = g_variant_get_int32 (number) - 1;

  if (sc_shell_get_tour (shell) != NULL)
    on_set_class (action, number, shell);
  else if (view < G_N_ELEMENTS (views))
    g_object_set (sc_shell_get_canvas (shell), "view", views[view], NULL);
}

static void
on_export_dataset (GSimpleAction *action G_GNUC_UNUSED, GVariant *choice, gpointer shell)
{
  if (sc_shell_get_tour (shell) != NULL)
    sc_command_export_dataset (shell, CLAMP (g_variant_get_int32 (choice), 0, SC_N_DATASET_KINDS));
}

static void
update (ScShell *shell)
{
  ScSession *session = sc_shell_get_session (shell);
  const ScDocument *document = sc_session_get_document (session);
  GActionMap *map = G_ACTION_MAP (sc_shell_get_window (shell));
  const gboolean available[] = {
    [ALWAYS] = TRUE,
    [WITH_DOCUMENT] = document != NULL,
    [WITH_FILE] = document != NULL && document->image->path != NULL,
    [WITH_FOLDER] = sc_shell_get_tour (shell) != NULL,
    [WITH_PALETTE] = document != NULL && sc_params_stage_is_on (&document->params, SC_STAGE_COLORS),
    [WITH_LOCKS] = document != NULL && document->locked != NULL,
    [WITH_OBJECT] = document != NULL && document->selected != 0,
    [WITH_EDGE_MARKS] = document != NULL && document->edge_marks != NULL,
    [WITH_UNDO] = sc_session_can_travel (session, -1),
    [WITH_REDO] = sc_session_can_travel (session, 1),
  };

  for (gsize i = 0; map != NULL && i < G_N_ELEMENTS (actions); i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (map, actions[i].name)),
        available[actions[i].available]);
}

/* `target` may be NULL. */
static void
add_keys (GtkEventController *controller, const char *keys, const char *name, GVariant *target)
{
  g_autofree char *action = g_strconcat ("win.", name, NULL);
  GtkShortcut *shortcut =
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys), gtk_named_action_new (action));

  gtk_shortcut_set_arguments (shortcut, target);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
}

static void
add_number_keys (GtkEventController *controller)
{
  for (int number = 0; number <= 9; number++)
    {
      g_autofree char *plain = g_strdup_printf ("%d|KP_%d", number, number),
                      *with_alt = g_strdup_printf ("<Alt>%d", number);

      add_keys (controller, plain, "number-key", g_variant_new_int32 (number));
      add_keys (controller, with_alt, "set-class", g_variant_new_int32 (number));
    }
}

static void
add_property (GActionMap *map, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (map, G_ACTION (action));
}

void
sc_actions_install (ScShell *shell)
{
  static const GActionEntry with_targets[] = { { "toast", on_toast, "s" },
                                               { "open-uri", on_open_uri, "s" },
                                               { "set-class", on_set_class, "i" },
                                               { "number-key", on_number_key, "i" },
                                               { "export-dataset", on_export_dataset, "i" } };
  GActionMap *map = G_ACTION_MAP (sc_shell_get_window (shell));
  /* It comes after the focused widget, so an entry keeps its letters and its Ctrl+V. */
  GtkEventController *keys = gtk_shortcut_controller_new ();
  /* The pane round the canvas would take F6 and F8 for itself. */
  GtkEventController *early_keys = gtk_shortcut_controller_new ();

  for (const Action *action = actions; action < actions + G_N_ELEMENTS (actions); action++)
    {
      g_autoptr (GSimpleAction) added = g_simple_action_new (action->name, NULL);

      g_object_set_data (G_OBJECT (added), "action", (gpointer) action);
      g_signal_connect (added, "activate", G_CALLBACK (on_activate), shell);
      g_action_map_add_action (map, G_ACTION (added));
      if (action->keys != NULL)
        add_keys (keys, action->keys, action->name, NULL);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++)
    add_property (map, modes[i], sc_shell_get_canvas (shell), modes[i]);
  add_property (map, "table", sc_shell_get_table (shell), "visible");
  add_keys (keys, "t", "table", NULL);
  add_property (map, "sidebar", sc_editor_get_sidebar (sc_shell_get_editor (shell)), "visible");
  add_keys (keys, "F9", "sidebar", NULL);
  add_number_keys (keys);
  for (gsize i = 0; i < G_N_ELEMENTS (mode_keys); i++)
    add_keys (g_str_equal (mode_keys[i].mode, "view") ? early_keys : keys, mode_keys[i].keys,
              mode_keys[i].mode, g_variant_new_string (mode_keys[i].target));
  g_action_map_add_action_entries (map, with_targets, G_N_ELEMENTS (with_targets), shell);
  gtk_widget_add_controller (GTK_WIDGET (map), keys);
  gtk_event_controller_set_propagation_phase (early_keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (map), early_keys);
  g_signal_connect_object (sc_shell_get_session (shell), "document-changed", G_CALLBACK (update),
                           shell, G_CONNECT_SWAPPED);
  update (shell);
}
