#include "config.h"

#include "app/cli/report.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "app/error.h"
#include "app/formats/palette/palette-file.h"
#include "app/io/json.h"
#include "gpu/devices/devices.h"

#define ERASE_LINE "\r\033[K"

static int shows_progress;
static int output_problem; /* an errno */

void
sc_print_message (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_printerr ("%sseedcut-cli: %s\n", g_atomic_int_get (&shows_progress) ? ERASE_LINE : "", message);
}

void
sc_print_note (const char *path, const char *note)
{
  g_autofree char *name = sc_path_display (path);

  sc_print_message ("%s: %s", name, note);
}

void
sc_print_status (const char *format, ...)
{
  if (!isatty (STDERR_FILENO))
    return;
  g_atomic_int_set (&shows_progress, TRUE);

  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_printerr (ERASE_LINE "%s", text);
}

void
sc_print_progress (int done, int total)
{
  sc_print_status (_ ("%d of %d"), done, total);
}

/* Not through g_print(), which would convert it to the locale's character set. */
void
sc_print_line (GBytes *line)
{
  if (fwrite (g_bytes_get_data (line, NULL), g_bytes_get_size (line), 1, stdout) != 1
      || fflush (stdout) != 0)
    g_atomic_int_set (&output_problem, errno);
}

static void
print_json (JsonObject *object)
{
  g_autoptr (GBytes) line = sc_json_encode (object);

  sc_print_line (line);
}

gboolean
sc_print_finish (GError **error)
{
  int code = fflush (stdout) != 0 ? errno : g_atomic_int_get (&output_problem);

  return (code == 0 && !ferror (stdout))
         || sc_fail (error, _ ("Cannot write the report: %s"), g_strerror (code != 0 ? code : EIO));
}

static void
name_input (JsonObject *report, const char *input)
{
  g_autofree char *shown = sc_path_display (input),
                  *escaped = g_uri_escape_string (input, "/", FALSE);

  sc_json_set_text (report, "input", shown);
  if (!g_str_equal (json_object_get_string_member (report, "input"), input))
    json_object_set_string_member (report, "input_escaped", escaped);
}

void
sc_print_failure (const char *input, const GError *error, gboolean json)
{
  g_autoptr (JsonObject) report = json_object_new ();
  g_autofree char *name = sc_path_display (input), *path = g_canonicalize_filename (input, NULL),
                  *full_name = sc_path_display (path);

  if (g_str_has_prefix (error->message, name) || g_str_has_prefix (error->message, full_name))
    sc_print_message ("%s", error->message);
  else
    sc_print_note (input, error->message);
  name_input (report, input);
  sc_json_set_text (report, "error", error->message);
  if (json)
    print_json (report);
}

static void
describe_device (JsonObject *object, const ScDeviceInfo *info)
{
  json_object_set_string_member (object, "device", info->backend->id);
  json_object_set_string_member (object, "device_name", info->name);
}

void
sc_print_devices (gboolean json)
{
  g_autoptr (GError) why_no_gpu = NULL;
  g_autoptr (GArray) infos = sc_device_list (&why_no_gpu);

  for (guint i = 0; i < infos->len; i++)
    {
      const ScDeviceInfo *info = &g_array_index (infos, ScDeviceInfo, i);
      g_autoptr (JsonObject) object = json_object_new ();
      g_autofree char *memory = g_format_size (info->memory);

      describe_device (object, info);
      if (json)
        print_json (object);
      else
        g_print ("%-5s %s%s%s\n", info->backend->id, info->name, info->memory > 0 ? ", " : "",
                 info->memory > 0 ? memory : "");
    }
  if (why_no_gpu != NULL)
    sc_print_message ("%s", why_no_gpu->message);
}

static gboolean
stage_ran (const ScResult *result, ScStage stage)
{
  return sc_stage_spec (stage)->needs_marks ? result->scene.mask != NULL
                                            : sc_params_stage_is_on (&result->params, stage);
}

static JsonObject *
describe_denoising (const ScResult *result)
{
  JsonObject *object = json_object_new ();
  g_autofree char *method =
      sc_param_format (SC_PARAM_METHOD, result->params.value[SC_PARAM_METHOD]);

  json_object_set_string_member (object, "method", method);
  json_object_set_double_member (object, "noise", sc_result_get_noise_sigma (result));
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (sc_param_spec (param)->methods != 0 && sc_params_method_uses (&result->params, param))
      json_object_set_double_member (object, sc_param_spec (param)->flag,
                                     result->params.value[param]);
  if (sc_params_remove_hot_pixels (&result->params))
    json_object_set_boolean_member (object, sc_param_spec (SC_PARAM_HOT_PIXELS)->flag, TRUE);
  return object;
}

static void
describe_palette (JsonObject *report, const ScPalette *palette)
{
  JsonArray *entries = json_array_new ();

  for (int i = 0; i < palette->count; i++)
    {
      JsonObject *entry = json_object_new ();
      g_autofree char *hex = sc_color_format (palette->colors[i]);

      json_object_set_string_member (entry, "color", hex);
      json_object_set_int_member (entry, "pixels", palette->pixels[i]);
      json_array_add_object_element (entries, entry);
    }
  json_object_set_array_member (report, "palette", entries);
  if (isfinite (sc_palette_psnr (palette)))
    json_object_set_double_member (report, "palette_psnr", sc_palette_psnr (palette));
  else
    json_object_set_null_member (report, "palette_psnr");
}

static JsonArray *
describe_objects (const ScResult *result)
{
  JsonArray *entries = json_array_new ();

  for (guint i = 0; i < result->document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (result->document, i);
      const ScRegion *region = sc_labels_get_region (result->labels, object->id);
      const ScAdvice *advice =
          sc_object_wants_advice (object) ? sc_prompts_get_advice (object->prompts) : NULL;
      JsonObject *entry = json_object_new ();

      json_object_set_int_member (entry, "id", object->id);
      if (object->name != NULL)
        sc_json_set_text (entry, "name", object->name);
      if (object->class_name != NULL)
        sc_json_set_text (entry, "class", object->class_name);
      json_object_set_int_member (entry, "area", region != NULL ? region->area : 0);
      if (advice != NULL)
        json_object_set_int_member (entry, "candidates", advice->readings);
      json_array_add_object_element (entries, entry);
    }
  return entries;
}

GBytes *
sc_report_encode (const char *input, const ScResult *result)
{
  g_autoptr (JsonObject) report = json_object_new ();
  JsonObject *times = json_object_new ();

  name_input (report, input);
  json_object_set_int_member (report, "width", result->document->image->width);
  json_object_set_int_member (report, "height", result->document->image->height);
  if (result->document->image->n_pages > 1)
    json_object_set_int_member (report, "page", result->document->image->page);
  if (sc_document_is_counting (result->document))
    json_object_set_int_member (report, "count", sc_document_count_marked (result->document));
  describe_device (report, &sc_result_get_device (result)->info);

  for (ScStage stage = 0; stage <= SC_STAGE_COLORS; stage++)
    if (stage_ran (result, stage))
      json_object_set_double_member (times, sc_stage_spec (stage)->name,
                                     result->milliseconds[stage]);
  json_object_set_object_member (report, "milliseconds", times);
  if (result->scene.mask != NULL)
    {
      json_object_set_int_member (report, "energy", result->energy);
      json_object_set_array_member (report, "objects", describe_objects (result));
    }
  if (stage_ran (result, SC_STAGE_DENOISE))
    json_object_set_object_member (report, "denoise", describe_denoising (result));
  if (stage_ran (result, SC_STAGE_COLORS))
    describe_palette (report, &result->palette);
  return sc_json_encode (report);
}

gboolean
sc_print_summary (int done, int skipped, int failed, int misused, GError **error)
{
  g_autofree char *summary =
      g_strdup_printf (_ ("%d done, %d skipped, %d failed"), done, skipped, failed);

  if (failed > 0)
    return (misused == failed && done == 0 ? sc_fail_usage : sc_fail) (error, "%s", summary);
  sc_print_message ("%s", summary);
  return TRUE;
}
