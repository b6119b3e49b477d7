#include "config.h"

#include "app/cli/options.h"

#include <glib/gi18n.h>

#include "app/error.h"
#include "app/files/io.h"

typedef struct
{
  const char *flag;
  char letter;
  ScExportKind kind;
  const char *help;
} OutputFlag;

static const OutputFlag output_flags[] = {
  { "output", 'o', SC_EXPORT_RESULT, N_ ("Write the result, with alpha when there are strokes") },
  { "mask", 0, SC_EXPORT_MASK, N_ ("Write the hard cut as 0 and 255") },
};

static void
clear_output (gpointer data)
{
  g_free (((ScOutputRequest *) data)->path);
}

void
sc_options_free (ScOptions *options)
{
  g_strfreev (options->inputs);
  g_free (options->seeds);
  g_array_unref (options->outputs);
  g_hash_table_unref (options->settings);
  g_free (options);
}

static gboolean
on_setting (const char *flag, const char *text, gpointer data, GError **error G_GNUC_UNUSED)
{
  ScOptions *options = data;

  g_hash_table_insert (options->settings, g_strdup (flag + strlen ("--")),
                       g_strdup (text != NULL ? text : "1"));
  return TRUE;
}

static gboolean
on_output (const char *flag, const char *path, gpointer data, GError **error)
{
  ScOptions *options = data;
  const OutputFlag *known = output_flags;

  while (flag[1] != known->letter && !g_str_equal (flag + strlen ("--"), known->flag))
    known++;

  ScOutputRequest request = { g_strdup (path), { .kind = known->kind } };
  gboolean valid = sc_format_from_name (path, &request.spec.format, error)
                   && sc_export_check (&request.spec, error);
  g_array_append_val (options->outputs, request);
  if (!valid)
    sc_error_name_file (error, path);
  return valid;
}

static gboolean
on_device (const char *flag, const char *name, gpointer data, GError **error)
{
  static const char *const names[] = {
    [SC_DEVICE_AUTO] = "auto", [SC_DEVICE_CPU] = "cpu", [SC_DEVICE_CUDA] = "cuda"
  };
  ScOptions *options = data;

  for (options->device = 0; options->device < G_N_ELEMENTS (names); options->device++)
    if (g_str_equal (name, names[options->device]))
      return TRUE;
  return sc_fail_usage (error, _ ("%s: “%s” is not one of auto, cpu, cuda"), flag, name);
}

static void
add_entry (GOptionGroup *group, GOptionEntry entry)
{
  g_option_group_add_entries (group, (GOptionEntry[]){ entry, { NULL } });
}

static char *
describe_values (const ScParamSpec *spec)
{
  GString *values = g_string_new (spec->kind == SC_KIND_CHOICE    ? NULL
                                  : spec->kind == SC_KIND_INTEGER ? "N"
                                                                  : "X");

  for (int i = 0; spec->kind == SC_KIND_CHOICE && i <= (int) spec->max; i++)
    g_string_append_printf (values, "%s%s", i > 0 ? "|" : "", spec->choices[i].name);
  return g_string_free (values, FALSE);
}

/* `strings` keeps alive what the entries point to. */
static void
add_setting_entries (GOptionGroup *group, GPtrArray *strings)
{
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    {
      const ScParamSpec *spec = sc_param_spec (param);
      gboolean is_switch = spec->kind == SC_KIND_SWITCH;
      if (spec->flag == NULL)
        continue;

      char *values = describe_values (spec);
      g_ptr_array_add (strings, values);
      add_entry (group, (GOptionEntry){ spec->flag, 0,
                                        is_switch ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_NONE,
                                        G_OPTION_ARG_CALLBACK, on_setting, spec->help,
                                        is_switch ? NULL : values });
    }
}

static gboolean
parse_flags (ScOptions *options, int argc, char **argv, GError **error)
{
  g_autoptr (GPtrArray) strings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  GOptionGroup *group = g_option_group_new ("", "", "", options, NULL);
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "device", 0, 0, G_OPTION_ARG_CALLBACK, on_device,
      N_("Where to compute; cuda fails rather than fall back"), "auto|cpu|cuda" },
    { "list-devices", 0, 0, G_OPTION_ARG_NONE, &options->list_devices,
      N_("List the devices and exit"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options->json,
      N_("Print a report as JSON"), NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, &options->version,
      N_("Print the version and exit"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->inputs, NULL, N_("INPUT") },
    { NULL },
  };
  /* clang-format on */

  for (gsize i = 0; i < G_N_ELEMENTS (output_flags); i++)
    add_entry (group, (GOptionEntry){ output_flags[i].flag, output_flags[i].letter,
                                      G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_output,
                                      output_flags[i].help, N_ ("FILE") });
  add_entry (group,
             (GOptionEntry){ "seeds", 0, 0, G_OPTION_ARG_FILENAME, &options->seeds,
                             N_ ("Strokes: 1 or green for the object, 2 or red for the background"),
                             N_ ("FILE") });
  add_setting_entries (group, strings);
  g_option_group_add_entries (group, entries);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (context,
                                _ ("Cut an object out of an image with an exact graph cut."));

  g_autoptr (GError) problem = NULL;
  return g_option_context_parse (context, &argc, &argv, &problem)
         || sc_fail_usage (error, "%s", problem->message);
}

static gboolean
check_outputs (const ScOptions *options, GError **error)
{
  for (guint i = 0; i < options->outputs->len; i++)
    {
      const char *path = g_array_index (options->outputs, ScOutputRequest, i).path;
      const char *problem = NULL;

      if (sc_same_file (path, options->inputs[0])
          || (options->seeds != NULL && sc_same_file (path, options->seeds)))
        problem = _ ("An output would overwrite this input");
      for (guint j = 0; j < i; j++)
        if (sc_same_file (path, g_array_index (options->outputs, ScOutputRequest, j).path))
          problem = _ ("Two outputs have this name");
      if (problem != NULL)
        {
          sc_fail_usage (error, "%s", problem);
          sc_error_name_file (error, path);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
check (const ScOptions *options, GError **error)
{
  if (options->list_devices || options->version)
    return TRUE;
  if (options->inputs == NULL)
    return sc_fail_usage (error, _ ("Name an image to read"));
  if (options->inputs[1] != NULL)
    return sc_fail_usage (error, _ ("Name only one image"));
  if (options->outputs->len == 0 && !options->json)
    return sc_fail_usage (error, _ ("Name something to write, for example with -o or --mask"));
  return check_outputs (options, error);
}

ScOptions *
sc_options_parse (int argc, char **argv, GError **error)
{
  g_autoptr (ScOptions) options = g_new0 (ScOptions, 1);

  options->outputs = g_array_new (FALSE, FALSE, sizeof (ScOutputRequest));
  options->settings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_array_set_clear_func (options->outputs, clear_output);
  return parse_flags (options, argc, argv, error) && check (options, error)
             ? g_steal_pointer (&options)
             : NULL;
}

gboolean
sc_options_apply (const ScOptions *options, ScDocument *document, GError **error)
{
  gboolean cuts = options->seeds != NULL;

  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    {
      const char *flag = sc_param_spec (param)->flag;
      const char *text = flag != NULL ? g_hash_table_lookup (options->settings, flag) : NULL;
      if (text == NULL)
        continue;
      if (!sc_param_parse (param, text, &document->params.value[param], error))
        {
          g_prefix_error (error, "--%s: ", flag);
          return FALSE;
        }
      if (!cuts)
        return sc_fail_usage (error, _ ("--%s needs --seeds"), flag);
    }
  for (guint i = 0; i < options->outputs->len && !cuts; i++)
    if (g_array_index (options->outputs, ScOutputRequest, i).spec.kind == SC_EXPORT_MASK)
      return sc_fail_usage (error, _ ("--%s needs --seeds"), "mask");
  return TRUE;
}
