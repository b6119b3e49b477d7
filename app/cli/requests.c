#include "config.h"

#include "app/cli/requests.h"

#include <glib/gi18n.h>

#include "app/error.h"
#include "app/io/io.h"

/* `path` is NULL in a batch. */
static gboolean
add_output (ScOptions *options, const char *path, const char *format, ScExportSpec spec,
            GError **error)
{
  gboolean is_named = path != NULL && !sc_is_standard_stream (path);

  if (!sc_export_adopt_name (&spec,
                             is_named         ? path
                             : format != NULL ? format
                                              : sc_export_extension (&spec),
                             error))
    {
      sc_error_name_file (error, is_named ? path : "--format");
      return FALSE;
    }
  g_array_append_vals (options->outputs, &(ScOutputRequest){ g_strdup (path), spec }, 1);
  return TRUE;
}

static gboolean
check_dataset (const ScOptions *options, const ScOutputFlags *typed, GError **error)
{
  const char *other = typed->export != NULL          ? "--export"
                      : typed->format != NULL        ? "--format"
                      : options->skip_existing       ? "--skip-existing"
                      : options->object != NULL      ? "--object"
                      : options->table != NULL       ? "--measurements"
                      : options->separations != NULL ? "--separations"
                      : options->all_pages           ? "--all-pages"
                                                     : NULL;

  if (options->output_dir == NULL)
    return sc_fail_usage (error, _ ("%s needs %s"), "--dataset", "--output-dir");
  return other == NULL || sc_fail_usage (error, _ ("%s does not go with %s"), other, "--dataset");
}

/* A batch has one table for all of its inputs. */
static gboolean
take_table (ScOptions *options, ScOutputFlags *typed, GError **error)
{
  char **path = &typed->paths[SC_EXPORT_MEASUREMENTS];
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_MEASUREMENTS);

  if (*path == NULL
      || (options->output_dir == NULL && options->inputs[1] == NULL
          && !g_file_test (options->inputs[0], G_FILE_TEST_IS_DIR)))
    return TRUE;
  options->table = g_steal_pointer (path);
  if (options->skip_existing)
    return sc_fail_usage (error, _ ("%s does not go with %s"), "--skip-existing", "--measurements");
  if (sc_export_adopt_name (&spec, options->table, error))
    return TRUE;
  sc_error_name_file (error, options->table);
  return FALSE;
}

static gboolean
collect_outputs (ScOptions *options, ScOutputFlags *typed, GError **error)
{
  ScExportSpec spec = typed->spec;

  if (!take_table (options, typed, error))
    return FALSE;
  for (spec.kind = 0; spec.kind < SC_N_EXPORT_KINDS; spec.kind++)
    if (typed->paths[spec.kind] != NULL
        && !add_output (options, typed->paths[spec.kind], typed->format, spec, error))
      return FALSE;

  gboolean names_files = options->outputs->len > 0 || options->save_project != NULL;

  if (options->inputs[1] != NULL && (names_files || options->image != NULL))
    return sc_fail_usage (error,
                          _ ("With several inputs, use --output-dir instead of naming files"));
  if (options->output_dir != NULL && names_files)
    return sc_fail_usage (
        error, _ ("--output-dir names the files itself; choose their kind with --export"));
  if (options->writes_dataset)
    return check_dataset (options, typed, error);
  if (options->output_dir != NULL)
    return add_output (options, NULL, typed->format, typed->spec, error);
  return names_files || options->json || options->table != NULL || options->separations != NULL
         || sc_fail_usage (error, _ ("Name something to write, for example with -o or --mask"));
}

static int
count_standard_outputs (const ScOptions *options)
{
  int count =
      sc_is_standard_stream (options->save_project) + sc_is_standard_stream (options->table);

  for (guint i = 0; i < options->outputs->len; i++)
    count += sc_is_standard_stream (g_array_index (options->outputs, ScOutputRequest, i).path);
  return count;
}

static gboolean
check_streams (const ScOptions *options, GError **error)
{
  const char *others[] = {
    options->seeds,   options->from_mask, options->objects, options->classes,
    options->palette, options->recipe,    options->image,   options->trimap
  };
  int readers = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    readers += sc_is_standard_stream (others[i]);
  for (GStrv input = options->inputs; *input != NULL; input++)
    readers += sc_is_standard_stream (*input);
  if (sc_is_standard_stream (options->separations))
    return sc_fail_usage (error, _ ("%s needs %s"), "--separations", "DIR");
  if (readers > 1)
    return sc_fail_usage (error, _ ("Only one file can come from standard input"));
  return count_standard_outputs (options) + options->json <= 1
         || sc_fail_usage (error, _ ("Only one file or report can go to standard output"));
}

static gboolean
check_in_use (const ScOptions *options, const ScOutputFlags *typed, GError **error)
{
  gboolean batch = options->output_dir != NULL, picture = FALSE, histogram = FALSE;

  for (guint i = 0; i < options->outputs->len; i++)
    {
      ScExportKind kind = g_array_index (options->outputs, ScOutputRequest, i).spec.kind;

      picture |= sc_export_kind_spec (kind)->is_picture;
      histogram |= kind == SC_EXPORT_HISTOGRAM;
    }

  const struct
  {
    const char *flag, *needs;
    gboolean unused;
  } flags[] = {
    { "--export", "--output-dir", typed->export != NULL && !batch },
    { "--format", "--output-dir",
      typed->format != NULL && !batch && count_standard_outputs (options) == 0 },
    { "--skip-existing", "--output-dir", options->skip_existing && !batch },
    { "--rle", "--dataset coco",
      options->rle && !(options->writes_dataset && options->dataset == SC_DATASET_COCO) },
    { "--bins", "--histogram", typed->bins != NULL && !histogram },
    { "--indexed", "--output", typed->spec.indexed && !picture },

    { "--srgb", "--output", typed->spec.srgb && !picture },
    { "--keep-location", "--output", typed->spec.keep_location && !picture },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    if (flags[i].unused)
      return sc_fail_usage (error, _ ("%s needs %s"), flags[i].flag, flags[i].needs);
  return TRUE;
}

gboolean
sc_requests_collect (ScOptions *options, ScOutputFlags *typed, GError **error)
{
  return collect_outputs (options, typed, error) && check_in_use (options, typed, error)
         && check_streams (options, error);
}
