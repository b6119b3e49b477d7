#include "config.h"

#include "app/cli/arguments.h"

#include <glib/gi18n.h>

#include "app/cli/flags.h"
#include "app/cli/requests.h"
#include "app/error.h"
#include "app/formats/palette/palette-file.h"
#include "gpu/palette/histogram.h"

/* Flags as they were typed, before they become part of the options. */
typedef struct
{
  char *box, *page, *channel, *device, *candidate, *dataset, *pixel_size;
  GStrv clicks, recolorings;
  ScOutputFlags out;
} Typed;

static void
clear_typed (Typed *typed)
{
  char *strings[] = { typed->box,      typed->page,       typed->channel,    typed->device,
                      typed->out.bins, typed->out.format, typed->out.export, typed->candidate,
                      typed->dataset,  typed->pixel_size };

  for (gsize i = 0; i < G_N_ELEMENTS (strings); i++)
    g_free (strings[i]);
  for (ScExportKind kind = 0; kind < SC_N_EXPORT_KINDS; kind++)
    g_free (typed->out.paths[kind]);
  g_strfreev (typed->clicks);
  g_strfreev (typed->recolorings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Typed, clear_typed)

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

    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &typed->out.paths[SC_EXPORT_RESULT],
      N_("Write the result, with alpha when there is a cut"), "FILE" },
    PATH ("mask", typed->out.paths[SC_EXPORT_MASK], N_("Write the hard cut as 0 and 255"), "FILE"),
    PATH ("matte", typed->out.paths[SC_EXPORT_MATTE], N_("Write the soft alpha"), "FILE"),
    PATH ("labels", typed->out.paths[SC_EXPORT_LABELS],
          N_("Write each pixel’s object id"), "FILE"),
    PATH ("class-labels", typed->out.paths[SC_EXPORT_CLASS_LABELS],
          N_("Write each pixel’s class number"), "FILE"),
    PATH ("coco", typed->out.paths[SC_EXPORT_COCO], N_("Write the objects as COCO JSON"), "FILE"),
    PATH ("measurements", typed->out.paths[SC_EXPORT_MEASUREMENTS],
          N_("Write the objects’ measurements as CSV, for all inputs"), "FILE"),
    PATH ("object", options->object, N_("Limit the result, the mask and the matte to one object"),
          "NAME|ID"),
    PATH ("save-seeds", typed->out.paths[SC_EXPORT_STROKES], N_("Write the strokes"), "FILE"),
    PATH ("save-palette", typed->out.paths[SC_EXPORT_PALETTE],
          N_("Write the palette as .gpl, .hex, .pal, .aco, .ase or .png"), "FILE"),
    PATH ("histogram", typed->out.paths[SC_EXPORT_HISTOGRAM],
          N_("Write the color histogram as CSV"), "FILE"),
    PATH ("separations", options->separations,
          N_("Write a mask for each color of the palette, for all inputs"), "DIR"),
    PATH ("save-project", options->save_project, N_("Write a project"), "FILE"),
    TEXT ("bins", typed->out.bins, N_("Histogram bins a side, from 2 to 64"), "N"),
    SWITCH ("indexed", typed->out.spec.indexed, N_("Write the result with a palette")),
    SWITCH ("crop", options->crop, N_("Crop the result to the object")),
    SWITCH ("no-crop", options->no_crop, N_("Keep the whole image in the frame")),
    TEXT ("size", options->size, N_("The result’s size in pixels; one side may be left out"), "WxH"),
    TEXT ("aspect", options->aspect, N_("The result’s proportions, such as 4:5"), "W:H"),
    PATH ("background", options->background,
          N_("Put the result on a color, on its own blurred background, or on a picture"),
          "RRGGBB|blur|none|FILE"),
    TEXT ("preset", options->preset_name,
          N_("Take the background, frame and format from a saved preset"), "NAME"),
    SWITCH ("srgb", typed->out.spec.srgb, N_("Convert the result to sRGB")),
    SWITCH ("keep-location", typed->out.spec.keep_location, N_("Keep the photo’s GPS data")),

    PATH ("output-dir", options->output_dir, N_("Write one file for each input here"), "DIR"),
    TEXT ("export", typed->out.export, N_("What to write there; the result by default"), "KIND"),
    TEXT ("format", typed->out.format, N_("The format there, or on standard output"),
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
  options->has_format = typed->out.format != NULL;
  if (typed->pixel_size != NULL && !sc_scale_parse (typed->pixel_size, &options->scale, error))
    {
      g_prefix_error_literal (error, "--pixel-size: ");
      return FALSE;
    }
  typed->out.spec.all_pages = options->all_pages;
  return parse_word ("device", typed->device, devices, &options->device, error)
         && parse_word ("export", typed->out.export, kinds, &typed->out.spec.kind, error)
         && parse_word ("dataset", typed->dataset, datasets, &options->dataset, error)
         && parse_count ("page", typed->page, 1, G_MAXINT, &options->load.page, error)
         && parse_count ("channel", typed->channel, 1, G_MAXINT, &options->load.channel, error)
         && parse_count ("bins", typed->out.bins, 2, SC_MAX_HISTOGRAM_BINS, &typed->out.spec.bins,
                         error)
         && parse_count ("candidate", typed->candidate, 1, G_MAXINT, &options->candidate, error)
         && parse_clicks (typed->clicks, options->clicks, error)
         && parse_recolorings (typed->recolorings, options->recolorings, error)
         && (typed->box == NULL || parse_box (typed->box, &options->box, error));
}

ScOptions *
sc_arguments_parse (int argc, char **argv, GError **error)
{
  g_autoptr (ScOptions) options = sc_options_new ();
  g_auto (Typed) typed = { .out.spec = sc_export_spec_default (SC_EXPORT_RESULT) };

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
  return sc_requests_collect (options, &typed.out, error) ? g_steal_pointer (&options) : NULL;
}
