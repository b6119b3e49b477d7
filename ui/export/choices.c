#include "ui/export/choices.h"

#include "app/export/binder.h"
#include "app/export/presets.h"
#include "ui/preferences.h"

/* The session's data under this key is an Exported, until another image is opened. */
#define EXPORTED "exported"

typedef struct
{
  ScExportChoices choices;
  char *path;
  int page;
} Exported;

#define SEPARATIONS_PLACE (SC_EXPORT_MEASUREMENTS + 1)

ScExportKind
sc_export_kind_at (guint place)
{
  return place >= SEPARATIONS_PLACE ? SC_EXPORT_SEPARATIONS : place;
}

guint
sc_export_kind_place (ScExportKind kind)
{
  return MIN (kind, SEPARATIONS_PLACE);
}

ScExportSpec
sc_export_choices_get_spec (const ScExportChoices *choices, const ScDocument *document,
                            gboolean is_folder)
{
  ScExportSpec spec = sc_export_spec_default (choices->kind);

  spec.has_preset = sc_export_kind_spec (spec.kind)->is_picture;
  spec.preset = choices->preset;
  spec.all_pages = choices->all_pages && (is_folder || document->image->n_pages > 1)
                   && spec.kind != SC_EXPORT_COCO && spec.kind != SC_EXPORT_SEPARATIONS;
  if (spec.has_preset)
    spec.format = (ScFormat) spec.preset.params.value[SC_PARAM_FORMAT];
  if (spec.all_pages)
    spec.format = SC_FORMAT_TIFF;
  if (spec.kind == SC_EXPORT_PROCESSED)
    spec.preset.params.value[SC_PARAM_CROP] = spec.preset.params.value[SC_PARAM_MARGIN] = 0;
  spec.indexed = choices->indexed && spec.format == SC_FORMAT_PNG;
  spec.srgb = choices->srgb;
  spec.keep_location = choices->keep_location;
  return spec;
}

gboolean
sc_export_choices_can_part_objects (const ScExportChoices *choices, const ScDocument *document)
{
  return sc_export_kind_spec (choices->kind)->can_single_out && document->objects->len > 1
         && sc_document_asks_for_cut (document)
         && !sc_export_choices_get_spec (choices, document, FALSE).all_pages;
}

gboolean
sc_export_choices_give_parts (const ScExportChoices *choices, const ScDocument *document)
{
  return choices->kind == SC_EXPORT_SEPARATIONS
         || (choices->each && sc_export_choices_can_part_objects (choices, document));
}

/* Release 0.1.0 had a key for each of these. */
static ScPreset
read_old_preset (GSettings *settings)
{
  g_autofree char *hex = g_settings_get_string (settings, "export-background");
  ScPreset preset = sc_preset_default ();
  ScFormat format = g_settings_get_uint (settings, "export-format");
  ScColor color = { 0 };

  sc_preset_set_format (&preset, format);
  preset.params.value[SC_PARAM_CROP] = g_settings_get_boolean (settings, "export-crop");
  if (sc_color_parse (hex, &color))
    preset.background.rgb = sc_color_to_rgb (color);
  if (!g_settings_get_boolean (settings, "export-transparent")
      || !sc_format_spec (format)->has_alpha)
    sc_preset_set_background (&preset, SC_BACKGROUND_COLOR, FALSE);
  return preset;
}

static ScExportChoices
read_settings (GSettings *settings)
{
  g_autofree char *text = g_settings_get_string (settings, "last-export");
  guint kind = g_settings_get_uint (settings, "export-kind");
  ScExportChoices choices = {
    sc_export_kind_at (kind),
    .each = g_settings_get_boolean (settings, "export-each"),
    .indexed = g_settings_get_boolean (settings, "export-indexed"),
    .srgb = g_settings_get_boolean (settings, "export-srgb"),
    .keep_location = g_settings_get_boolean (settings, "export-location"),
  };

  if (!sc_preset_from_text (text, &choices.preset))
    choices.preset = read_old_preset (settings);
  return choices;
}

static void
write_settings (GSettings *settings, const ScExportChoices *choices)
{
  g_autofree char *text = sc_preset_to_text (&choices->preset);

  g_settings_set_string (settings, "last-export", text);
  g_settings_set_uint (settings, "export-kind", sc_export_kind_place (choices->kind));
  g_settings_set_boolean (settings, "export-each", choices->each);
  g_settings_set_boolean (settings, "export-indexed", choices->indexed);
  g_settings_set_boolean (settings, "export-srgb", choices->srgb);
  g_settings_set_boolean (settings, "export-location", choices->keep_location);
}

ScExportChoices
sc_export_choices_recall (ScSession *session)
{
  const Exported *exported = g_object_get_data (G_OBJECT (session), EXPORTED);
  ScExportChoices choices =
      exported != NULL ? exported->choices : read_settings (sc_preferences ());
  ScPreset own = sc_preset_of (sc_session_get_document (session)), untouched = sc_preset_default ();
  gboolean has_frame = !sc_params_stage_equal (&own.params, &untouched.params, SC_STAGE_EXPORT);

  /* Once the user has chosen for this image, a background that is off means none. */
  if (exported != NULL || !sc_preset_equal (&own, &untouched))
    sc_preset_adopt_stage (&choices.preset, &own, SC_STAGE_BACKGROUND);
  if (has_frame)
    sc_preset_adopt_stage (&choices.preset, &own, SC_STAGE_EXPORT);
  return choices;
}

gboolean
sc_export_choices_are_remembered (void)
{
  g_autofree char *text = g_settings_get_string (sc_preferences (), "last-export");

  return *text != '\0';
}

static void
free_exported (gpointer exported)
{
  g_free (((Exported *) exported)->path);
  g_free (exported);
}

static void
forget (GObject *session)
{
  g_signal_handlers_disconnect_by_func (session, forget, NULL);
  g_object_set_data (session, EXPORTED, NULL);
}

static void
keep_in_document (ScSession *session, const ScPreset *preset)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));
  ScPreset own = sc_preset_of (edited);

  sc_preset_apply (preset, edited);
  if (!sc_preset_equal (&own, preset))
    sc_session_edit (session, edited);
}

void
sc_export_choices_remember (ScSession *session, const ScExportChoices *choices, const char *path)
{
  Exported exported = { *choices, g_strdup (path), sc_session_get_document (session)->image->page };

  write_settings (sc_preferences (), choices);
  if (sc_export_kind_spec (choices->kind)->is_picture)
    keep_in_document (session, &choices->preset);
  forget (G_OBJECT (session));
  g_object_set_data_full (G_OBJECT (session), EXPORTED, g_memdup2 (&exported, sizeof exported),
                          free_exported);
  g_signal_connect (session, "opened", G_CALLBACK (forget), NULL);
  sc_export_remember_folder (path);
}

void
sc_export_choices_remember_for_all (const ScExportChoices *choices, const char *folder)
{
  write_settings (sc_preferences (), choices);
  g_settings_set (sc_preferences (), "export-folder", "^ay", folder);
}

const char *
sc_export_recall_path (ScSession *session)
{
  const Exported *exported = g_object_get_data (G_OBJECT (session), EXPORTED);

  return exported != NULL && exported->page == sc_session_get_document (session)->image->page
             ? exported->path
             : NULL;
}

char *
sc_export_recall_beside (const char *name)
{
  g_autofree char *folder = NULL;

  g_settings_get (sc_preferences (), "export-folder", "^ay", &folder);
  return g_file_test (folder, G_FILE_TEST_IS_DIR) ? g_build_filename (folder, name, NULL) : NULL;
}

void
sc_export_remember_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_settings_set (sc_preferences (), "export-folder", "^ay", folder);
}

char *
sc_export_suggest_name (const ScDocument *document, const ScExportSpec *spec, const char *stem)
{
  const char *kind = spec->kind != SC_EXPORT_RESULT        ? sc_export_kind_spec (spec->kind)->name
                     : sc_document_asks_for_cut (document) ? "cutout"
                                                           : "processed";
  g_autofree char *name = g_strdup_printf ("%s-%s.%s", stem, kind, sc_export_extension (spec));

  return document->image->n_pages > 1 && !spec->all_pages
             ? sc_binder_name_page (name, document->image)
             : g_steal_pointer (&name);
}
