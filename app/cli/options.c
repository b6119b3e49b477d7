#include "app/cli/options.h"

static void
clear_output (gpointer data)
{
  g_free (((ScOutputRequest *) data)->path);
}

ScOptions *
sc_options_new (void)
{
  ScOptions *options = g_new0 (ScOptions, 1);

  options->outputs = g_array_new (FALSE, FALSE, sizeof (ScOutputRequest));
  options->clicks = g_array_new (FALSE, FALSE, sizeof (ScDab));
  options->recolorings = g_array_new (FALSE, FALSE, sizeof (ScRecoloring));
  options->settings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_array_set_clear_func (options->outputs, clear_output);
  return options;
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
