#include "config.h"

#include "app/cli/settings.h"

#include <glib/gi18n.h>

#include "app/cli/flags.h"
#include "app/error.h"

static const char *
typed_for (const ScOptions *options, ScParam param)
{
  return g_hash_table_lookup (options->settings, sc_param_spec (param)->flag);
}

static gboolean
check_stage (const ScDocument *document, ScStage stage, gboolean indexed, const char *flag,
             GError **error)
{
  static const char *const needs[SC_N_STAGES] = {
    [SC_STAGE_DENOISE] = "--denoise",
    [SC_STAGE_CUT] = "--seeds, --box, --from-mask, --click, --objects",
    [SC_STAGE_EDGE] = "--seeds, --box, --from-mask, --click, --objects",
    [SC_STAGE_COLORS] = "--colors, --palette",
    [SC_STAGE_FIND] = "--find-similar",
  };
  gboolean runs = sc_stage_spec (stage)->needs_marks
                      ? sc_document_asks_for_cut (document)
                      : sc_params_stage_is_on (&document->params, stage);

  if (runs || (stage == SC_STAGE_COLORS && indexed))
    return TRUE;
  return stage == SC_STAGE_DENOISE || stage == SC_STAGE_FIND
             ? sc_fail_usage (error, _ ("--%s needs %s"), flag, needs[stage])
             : sc_fail_usage (error, _ ("--%s needs one of %s"), flag, needs[stage]);
}

static gboolean
apply_flag (const char *flag, const char *text, ScParams *params, GError **error)
{
  ScParam param = sc_flags_find_param (flag, params);

  /* Every method takes its automatic settings from the measured noise. */
  if (param == SC_N_PARAMS
      && sc_param_spec (sc_flags_find_param (flag, NULL))->role == SC_ROLE_SIGMA
      && g_ascii_strcasecmp (text, "auto") == 0)
    return TRUE;
  if (param == SC_N_PARAMS)
    return sc_fail_usage (
        error, _ ("--%s has no effect on the method %s"), flag,
        sc_param_spec (SC_PARAM_METHOD)->choices[(int) params->value[SC_PARAM_METHOD]].name);
  if (sc_param_parse (param, text, &params->value[param], error))
    return TRUE;
  g_prefix_error (error, "--%s: ", flag);
  return FALSE;
}

static void
switch_stages_on (const ScOptions *options, GBytes *palette, ScDocument *document)
{
  double *value = document->params.value;

  if (palette != NULL)
    {
      sc_document_take_locked (document, g_bytes_ref (palette));
      value[SC_PARAM_K] = sc_document_count_locked (document);
    }
  if (typed_for (options, SC_PARAM_METHOD) != NULL)
    value[SC_PARAM_DENOISE] = TRUE;
  if (sc_options_have_marks (options))
    value[SC_PARAM_CUT] = TRUE;
  if (typed_for (options, SC_PARAM_K) != NULL || palette != NULL)
    value[SC_PARAM_COLORS] = TRUE;
  if (typed_for (options, SC_PARAM_FIND) != NULL)
    value[SC_PARAM_FIND] = g_str_equal (typed_for (options, SC_PARAM_FIND), "1");
  if (options->scale.size[0] > 0)
    document->scale = options->scale;
}

static gboolean
check_outputs (const ScOptions *options, const ScDocument *document, gboolean indexed,
               GError **error)
{
  gboolean has_other_pages = options->all_pages && document->pages != NULL;

  for (guint i = 0; i < options->outputs->len; i++)
    {
      const ScExportSpec *spec = &g_array_index (options->outputs, ScOutputRequest, i).spec;
      const ScExportKindSpec *kind = sc_export_kind_spec (spec->kind);
      g_autofree char *flag =
          g_strconcat (options->output_dir != NULL ? "export " : "", kind->name, NULL);

      if ((kind->needs_cut && !has_other_pages
           && !check_stage (document, SC_STAGE_CUT, indexed, flag, error))
          || (spec->kind == SC_EXPORT_PALETTE
              && !check_stage (document, SC_STAGE_COLORS, indexed,
                               options->output_dir != NULL ? flag : "save-palette", error)))
        return FALSE;
    }
  return options->separations == NULL
         || check_stage (document, SC_STAGE_COLORS, indexed, "separations", error);
}

static gboolean
add_recolorings (const ScOptions *options, ScDocument *document, GError **error)
{
  gsize size = 0;
  gconstpointer earlier =
      document->recolorings != NULL ? g_bytes_get_data (document->recolorings, &size) : NULL;
  g_autoptr (GByteArray) all = g_byte_array_append (g_byte_array_new (), earlier, size);

  if (options->recolorings->len == 0)
    return TRUE;
  if (size / sizeof (ScRecoloring) + options->recolorings->len > SC_MAX_COLORS)
    return sc_fail_usage (error, _ ("At most %d colors can be recolored"), SC_MAX_COLORS);
  g_byte_array_append (all, (const guint8 *) options->recolorings->data,
                       options->recolorings->len * sizeof (ScRecoloring));
  sc_document_take_recolorings (document, g_bytes_new (all->data, all->len));
  return check_stage (document, SC_STAGE_COLORS, FALSE, "recolor", error);
}

gboolean
sc_settings_ask_for_finds (const ScOptions *options)
{
  return g_strcmp0 (typed_for (options, SC_PARAM_FIND), "1") == 0;
}

void
sc_settings_apply_to_objects (const ScOptions *options, ScDocument *document)
{
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (sc_param_is_per_object (param) && typed_for (options, param) != NULL)
      sc_document_set_param_for_all (document, param, document->params.value[param]);
}

gboolean
sc_settings_apply (const ScOptions *options, GBytes *palette, ScDocument *document, GError **error)
{
  gboolean indexed =
      options->outputs->len > 0
      && sc_export_is_indexed (&g_array_index (options->outputs, ScOutputRequest, 0).spec);

  switch_stages_on (options, palette, document);

  /* In the table's order, so that the method is known before its parameters. */
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    {
      const ScParamSpec *spec = sc_param_spec (param);
      const char *text =
          sc_flags_is_first (param) && param != SC_PARAM_FIND && !sc_preset_holds (param)
              ? typed_for (options, param)
              : NULL;

      if (text != NULL
          && (!check_stage (document, spec->stage, indexed, spec->flag, error)
              || !apply_flag (spec->flag, text, &document->params, error)))
        return FALSE;
    }
  sc_settings_apply_to_objects (options, document);
  if (typed_for (options, SC_PARAM_K) != NULL
      && document->params.value[SC_PARAM_K] < sc_document_count_locked (document))
    return sc_fail_usage (error,
                          _ ("--colors must be at least %d, to hold the palette’s own colors"),
                          sc_document_count_locked (document));
  if (document->params.value[SC_PARAM_MAX_AREA] != SC_AUTO
      && document->params.value[SC_PARAM_MAX_AREA] < document->params.value[SC_PARAM_MIN_AREA])
    return sc_fail_usage (error, _ ("--max-area must be at least --min-area"));
  return add_recolorings (options, document, error)
         && check_outputs (options, document, indexed, error)
         && (!sc_params_stage_is_on (&document->params, SC_STAGE_DENOISE)
             || sc_params_check_timesteps (&document->params, error));
}
