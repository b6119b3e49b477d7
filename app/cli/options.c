#include "config.h"

#include "app/cli/options.h"

#include <glib/gi18n.h>

#include "app/cli/flags.h"
#include "app/error.h"
#include "app/formats/palette/palette-file.h"
#include "app/io/io.h"
#include "gpu/palette/histogram.h"

/* Flags as they were typed, before they become part of the options. */
typedef struct
{
  char *paths[SC_N_EXPORT_KINDS];
  char *box, *page, *channel, *device, *bins, *format, *export, *candidate, *dataset, *pixel_size;
  GStrv clicks, recolorings;
  ScExportSpec spec;
} Typed;

static void
clear_typed (Typed *typed)
{
  char *strings[] = { typed->box,     typed->page,      typed->channel, typed->device,
                      typed->bins,    typed->format,    typed->export,  typed->candidate,
                      typed->dataset, typed->pixel_size };

  for (gsize i = 0; i < G_N_ELEMENTS (strings); i++)
    g_free (strings[i]);
  for (ScExportKind kind = 0; kind < SC_N_EXPORT_KINDS; kind++)
    g_free (typed->paths[kind]);
  g_strfreev (typed->clicks);
  g_strfreev (typed->recolorings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Typed, clear_typed)

static void
clear_output (gpointer data)
{
  g_free (((ScOutputRequest *) data)->path);
}

void
sc_options_free (ScOptions *options)
{
  char *strings[] = { options->seeds,   options->from_mask,    options->palette,    options->recipe,
                      options->image,   options->save_project, options->output_dir, options->model,
                      options->objects, options->classes,      options->object,     options->import,
                      options->table,   options->trimap,       options->background, options->size,
                      options->aspect,  options->preset_name,  options->separations };

  for (gsize i = 0; i < G_N_ELEMENTS (strings); i++)
    g_free (strings[i]);
  g_strfreev (options->inputs);
  g_array_unref (options->outputs);
  g_array_unref (options->clicks);
  g_array_unref (options->recolorings);
  g_hash_table_unref (options->settings);
  g_free (options);
}

gboolean
sc_options_have_marks (const ScOptions *options)
{
  return options->seeds != NULL || options->from_mask != NULL || options->objects != NULL
         || options->trimap != NULL || options->box.width > 0 || options->clicks->len > 0;
}

#define PATH(flag, to, help, what)                                                                 \
  {                                                                                                \
    flag, 0, 0, G_OPTION_ARG_FILENAME, &(to), help, what                                           \
  }
#define TEXT(flag, to, help, what)                                                                 \
  {                                                                                                \
    flag, 0, 0, G_OPTION_ARG_STRING, &(to), help, what                                             \
  }
#define SWITCH(flag, to, help)                                                                     \
  {                                                                                                \
    flag, 0, 0, G_OPTION_ARG_NONE, &(to), help, NULL                                               \
  }

static void
add_entries (GOptionGroup *group, ScOptions *options, Typed *typed)
{
  /* clang-format off */
  const GOptionEntry entries[] = {
    PATH ("seeds", options->seeds,
          N_("Strokes: 1 or green for the object, 2 or red for the background"), "FILE|DIR"),
    PATH ("from-mask", options->from_mask, N_("A mask to start from; each id in it is an object"),
          "FILE|DIR"),
    PATH ("trimap", options->trimap,
          N_("Black for the background, white for the object, and grey where to solve"), "FILE|DIR"),
    PATH ("objects", options->objects, N_("A JSON list of objects, with their clicks and boxes"),
          "FILE|DIR"),
    PATH ("import", options->import, N_("A COCO file, or a YOLO, VOC or labelme folder"), "PATH"),
    { "click", 0, 0, G_OPTION_ARG_STRING_ARRAY, &typed->clicks,
      N_("A pixel of the object; may be repeated"), "X,Y" },
    TEXT ("box", typed->box, N_("Everything outside is background"), "X0,Y0,X1,Y1"),
    TEXT ("candidate", typed->candidate, N_("Which of the model’s readings, from 1"), "N"),
    PATH ("classes", options->classes, N_("Class names, one a line, which fixes their numbers"),
          "FILE"),
    PATH ("palette", options->palette, N_("Colors that the palette must have"), "FILE"),
    { "recolor", 0, 0, G_OPTION_ARG_STRING_ARRAY, &typed->recolorings,
      N_("Paint the palette’s color nearest to one as another; may be repeated"), "FROM=TO" },
    PATH ("recipe", options->recipe, N_("Take the settings from a project"), "PROJECT"),
    PATH ("image", options->image, N_("Where the project’s image is now"), "FILE"),
    TEXT ("page", typed->page, N_("The page to read, counting from 1"), "N"),
    SWITCH ("all-pages", options->all_pages, N_("Go through every page of a stack")),
    TEXT ("channel", typed->channel, N_("The only channel to work on, counting from 1"), "N"),
    TEXT ("pixel-size", typed->pixel_size, N_("The size of a pixel, such as 0.65um"), "SIZE"),
    SWITCH ("allow-damage", options->load.allow_damage, N_("Read what is left of a damaged image")),

    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &typed->paths[SC_EXPORT_RESULT],
      N_("Write the result, with alpha when there is a cut"), "FILE" },
    PATH ("mask", typed->paths[SC_EXPORT_MASK], N_("Write the hard cut as 0 and 255"), "FILE"),
    PATH ("matte", typed->paths[SC_EXPORT_MATTE], N_("Write the soft alpha"), "FILE"),
    PATH ("labels", typed->paths[SC_EXPORT_LABELS],
          N_("Write each pixel’s object id"), "FILE"),
    PATH ("class-labels", typed->paths[SC_EXPORT_CLASS_LABELS],
          N_("Write each pixel’s class number"), "FILE"),
    PATH ("coco", typed->paths[SC_EXPORT_COCO], N_("Write the objects as COCO JSON"), "FILE"),
    PATH ("measurements", typed->paths[SC_EXPORT_MEASUREMENTS],
          N_("Write the objects’ measurements as CSV, for all inputs"), "FILE"),
    PATH ("object", options->object, N_("Limit the result, the mask and the matte to one object"),
          "NAME|ID"),
    PATH ("save-seeds", typed->paths[SC_EXPORT_STROKES], N_("Write the strokes"), "FILE"),
    PATH ("save-palette", typed->paths[SC_EXPORT_PALETTE],
          N_("Write the palette as .gpl, .hex, .pal, .aco, .ase or .png"), "FILE"),
    PATH ("histogram", typed->paths[SC_EXPORT_HISTOGRAM],
          N_("Write the color histogram as CSV"), "FILE"),
    PATH ("separations", options->separations,
          N_("Write a mask for each color of the palette, for all inputs"), "DIR"),
    PATH ("save-project", options->save_project, N_("Write a project"), "FILE"),
    TEXT ("bins", typed->bins, N_("Histogram bins a side, from 2 to 64"), "N"),
    SWITCH ("indexed", typed->spec.indexed, N_("Write the result with a palette")),
    SWITCH ("crop", options->crop, N_("Crop the result to the object")),
    SWITCH ("no-crop", options->no_crop, N_("Keep the whole image in the frame")),
    TEXT ("size", options->size, N_("The result’s size in pixels; one side may be left out"), "WxH"),
    TEXT ("aspect", options->aspect, N_("The result’s proportions, such as 4:5"), "W:H"),
    PATH ("background", options->background,
          N_("Put the result on a color, on its own blurred background, or on a picture"),
          "RRGGBB|blur|none|FILE"),
    TEXT ("preset", options->preset_name,
          N_("Take the background, frame and format from a saved preset"), "NAME"),
    SWITCH ("srgb", typed->spec.srgb, N_("Convert the result to sRGB")),
    SWITCH ("keep-location", typed->spec.keep_location, N_("Keep the photo’s GPS data")),

    PATH ("output-dir", options->output_dir, N_("Write one file for each input here"), "DIR"),
    TEXT ("export", typed->export, N_("What to write there; the result by default"), "KIND"),
    TEXT ("format", typed->format, N_("The format there, or on standard output"),
          "png|tiff|jpg|webp|gif|jxl|avif|svg"),
    TEXT ("dataset", typed->dataset, N_("Write one data set for all inputs there"),
          "coco|yolo|voc|labelme"),
    SWITCH ("rle", options->rle, N_("Write COCO’s objects as run lengths instead of polygons")),
    SWITCH ("skip-existing", options->skip_existing, N_("Skip inputs whose output is there")),

    PATH ("model", options->model, N_("The folder that holds model.safetensors"), "DIR"),
    SWITCH ("download-model", options->download_model, N_("Fetch the model, check it and exit")),
    TEXT ("device", typed->device, N_("Where to compute; cuda fails rather than fall back"),
          "auto|cpu|cuda"),
    SWITCH ("list-devices", options->list_devices, N_("List the devices and exit")),
    SWITCH ("json", options->json, N_("Print a line of JSON for each input")),
    SWITCH ("version", options->version, N_("Print the version and exit")),
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->inputs, NULL, "INPUT..." },
    { NULL },
  };
  /* clang-format on */

  g_option_group_add_entries (group, entries);
}

static gboolean
parse_flags (ScOptions *options, Typed *typed, int argc, char **argv, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) problem = NULL;
  GOptionGroup *group = g_option_group_new ("", "", "", options->settings, NULL);

  add_entries (group, options, typed);
  sc_flags_add_entries (group);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (context,
                                _ ("Denoise images, cut objects out of them and reduce their "
                                   "colors.\nAn input is an image or a .seedcut project."));
  return g_option_context_parse (context, &argc, &argv, &problem)
         || sc_fail_usage (error, "%s", problem->message);
}

static gboolean
parse_count (const char *flag, const char *text, int min, int max, int *count, GError **error)
{
  gint64 value = *count;

  if (text != NULL && !g_ascii_string_to_signed (text, 10, min, max, &value, NULL))
    return sc_fail_usage (error, _ ("--%s: “%s” is not a whole number from %d to %d"), flag, text,
                          min, max);
  *count = (int) value;
  return TRUE;
}

static gboolean
parse_positions (const char *text, guint count, int *positions)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  gboolean valid = g_strv_length (parts) == count;

  for (guint i = 0; valid && i < count; i++)
    {
      gint64 value = 0;

      valid = g_ascii_string_to_signed (g_strstrip (parts[i]), 10, -SC_MAX_DAB_POSITION,
                                        SC_MAX_DAB_POSITION, &value, NULL);
      positions[i] = (int) value;
    }
  return valid;
}

static gboolean
parse_box (const char *text, ScRect *box, GError **error)
{
  int at[4] = { 0 };
  gboolean valid = parse_positions (text, 4, at);

  *box = (ScRect){ at[0], at[1], at[2] - at[0], at[3] - at[1] };
  return (valid && box->width > 0 && box->height > 0)
         || sc_fail_usage (error, _ ("--box: “%s” is not X0,Y0,X1,Y1 with X0 < X1 and Y0 < Y1"),
                           text);
}

static gboolean
parse_clicks (GStrv texts, GArray *clicks, GError **error)
{
  for (; texts != NULL && *texts != NULL; texts++)
    {
      int at[2];

      if (!parse_positions (*texts, 2, at))
        return sc_fail_usage (error, _ ("--click: “%s” is not X,Y in whole pixels"), *texts);
      g_array_append_vals (clicks, &(ScDab){ at[0], at[1], 1 }, 1);
    }
  return TRUE;
}

static gboolean
parse_recolorings (GStrv texts, GArray *recolorings, GError **error)
{
  for (; texts != NULL && *texts != NULL; texts++)
    {
      g_auto (GStrv) parts = g_strsplit (*texts, "=", -1);
      ScRecoloring recoloring = { 0 };

      if (g_strv_length (parts) != 2 || !sc_color_parse (parts[0], &recoloring.from)
          || !sc_color_parse (parts[1], &recoloring.to))
        return sc_fail_usage (
            error, _ ("--recolor: “%s” is not two hex colors such as a51d2d=e01b24"), *texts);
      g_array_append_val (recolorings, recoloring);
    }
  return TRUE;
}

static gboolean
parse_word (const char *flag, const char *text, const char *const *words, guint *index,
            GError **error)
{
  if (text == NULL)
    return TRUE;
  for (*index = 0; words[*index] != NULL; ++*index)
    if (g_str_equal (text, words[*index]))
      return TRUE;

  g_autofree char *known = g_strjoinv (", ", (char **) words);

  return sc_fail_usage (error, _ ("--%s: “%s” is not one of %s"), flag, text, known);
}

static gboolean
parse_values (ScOptions *options, Typed *typed, GError **error)
{
  static const char *const devices[] = {
    [SC_DEVICE_AUTO] = "auto", [SC_DEVICE_CPU] = "cpu", [SC_DEVICE_CUDA] = "cuda", NULL
  };
  static const char *const datasets[] = { [SC_DATASET_COCO] = "coco",
                                          [SC_DATASET_YOLO] = "yolo",
                                          [SC_DATASET_VOC] = "voc",
                                          [SC_DATASET_LABELME] = "labelme",
                                          NULL };
  const char *kinds[SC_N_EXPORT_KINDS + 1] = { NULL };

  for (ScExportKind kind = 0; kind < SC_EXPORT_SEPARATIONS; kind++)
    kinds[kind] = sc_export_kind_spec (kind)->name;
  options->writes_dataset = typed->dataset != NULL;
  options->has_format = typed->format != NULL;
  if (typed->pixel_size != NULL && !sc_scale_parse (typed->pixel_size, &options->scale, error))
    {
      g_prefix_error_literal (error, "--pixel-size: ");
      return FALSE;
    }
  typed->spec.all_pages = options->all_pages;
  return parse_word ("device", typed->device, devices, &options->device, error)
         && parse_word ("export", typed->export, kinds, &typed->spec.kind, error)
         && parse_word ("dataset", typed->dataset, datasets, &options->dataset, error)
         && parse_count ("page", typed->page, 1, G_MAXINT, &options->load.page, error)
         && parse_count ("channel", typed->channel, 1, G_MAXINT, &options->load.channel, error)
         && parse_count ("bins", typed->bins, 2, SC_MAX_HISTOGRAM_BINS, &typed->spec.bins, error)
         && parse_count ("candidate", typed->candidate, 1, G_MAXINT, &options->candidate, error)
         && parse_clicks (typed->clicks, options->clicks, error)
         && parse_recolorings (typed->recolorings, options->recolorings, error)
         && (typed->box == NULL || parse_box (typed->box, &options->box, error));
}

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
check_dataset (const ScOptions *options, const Typed *typed, GError **error)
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
take_table (ScOptions *options, Typed *typed, GError **error)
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
collect_outputs (ScOptions *options, Typed *typed, GError **error)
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
check_in_use (const ScOptions *options, const Typed *typed, GError **error)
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

ScOptions *
sc_options_parse (int argc, char **argv, GError **error)
{
  g_autoptr (ScOptions) options = g_new0 (ScOptions, 1);
  g_auto (Typed) typed = { .spec = sc_export_spec_default (SC_EXPORT_RESULT) };

  options->outputs = g_array_new (FALSE, FALSE, sizeof (ScOutputRequest));
  options->clicks = g_array_new (FALSE, FALSE, sizeof (ScDab));
  options->recolorings = g_array_new (FALSE, FALSE, sizeof (ScRecoloring));
  options->settings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_array_set_clear_func (options->outputs, clear_output);
  if (!parse_flags (options, &typed, argc, argv, error) || !parse_values (options, &typed, error))
    return NULL;
  if (options->download_model && options->inputs != NULL)
    {
      sc_fail_usage (error, _ ("--download-model takes no input; name a folder with --model"));
      return NULL;
    }
  if (options->download_model || options->list_devices || options->version)
    return g_steal_pointer (&options);
  if (options->inputs == NULL)
    {
      sc_fail_usage (error, _ ("Name an image to read"));
      return NULL;
    }
  return collect_outputs (options, &typed, error) && check_in_use (options, &typed, error)
                 && check_streams (options, error)
             ? g_steal_pointer (&options)
             : NULL;
}
