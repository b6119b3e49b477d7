#include "config.h"

#include "app/cli/report.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <stdio.h>

#include "gpu/backend.h"

void
sc_print_message (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_printerr ("seedcut-cli: %s\n", message);
}

/* Not through g_print(), which would convert it to the locale's character set. */
static void
print_json (JsonObject *object)
{
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), object);
  g_autofree char *text = json_to_string (node, FALSE);

  printf ("%s\n", text);
  fflush (stdout);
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
  return stage == SC_STAGE_CUT ? result->scene.mask != NULL
                               : sc_params_stage_is_on (&result->document->params, stage);
}

void
sc_print_report (const char *input, const ScResult *result)
{
  g_autoptr (JsonObject) report = json_object_new ();
  g_autofree char *name = g_utf8_make_valid (input, -1);
  JsonObject *times = json_object_new ();

  json_object_set_string_member (report, "input", name);
  json_object_set_int_member (report, "width", result->document->image->width);
  json_object_set_int_member (report, "height", result->document->image->height);
  describe_device (report, &sc_result_get_device (result)->info);

  for (ScStage stage = 0; stage < SC_N_STAGES; stage++)
    if (stage_ran (result, stage))
      json_object_set_double_member (times, sc_stage_spec (stage)->name,
                                     result->milliseconds[stage]);
  json_object_set_object_member (report, "milliseconds", times);
  if (result->scene.mask != NULL)
    json_object_set_int_member (report, "energy", result->energy);
  print_json (report);
}
