#include "config.h"

#include "app/cli/flags.h"

#include <glib/gi18n.h>

#define NEGATION "no-"

static gboolean
on_setting (const char *option, const char *text, gpointer settings, GError **error G_GNUC_UNUSED)
{
  const char *flag = option + strlen ("--");
  gboolean negated = g_str_has_prefix (flag, NEGATION);

  g_hash_table_insert (settings, g_strdup (negated ? flag + strlen (NEGATION) : flag),
                       g_strdup (text != NULL ? text
                                 : negated    ? "0"
                                              : "1"));
  return TRUE;
}

static void
add_entry (GOptionGroup *group, const char *flag, GOptionFlags flags, const char *help,
           const char *values)
{
  g_option_group_add_entries (
      group, (GOptionEntry[]){ { g_intern_string (flag), 0, flags, G_OPTION_ARG_CALLBACK,
                                 on_setting, help, g_intern_string (values) },
                               { NULL } });
}

static void
add_param (GOptionGroup *group, const ScParamSpec *spec)
{
  if (spec->kind == SC_KIND_SWITCH)
    {
      g_autofree char *negated = g_strconcat (NEGATION, spec->flag, NULL);

      /* The help lists the one that changes the default. */
      add_entry (group, spec->flag,
                 G_OPTION_FLAG_NO_ARG | (spec->fallback != 0 ? G_OPTION_FLAG_HIDDEN : 0),
                 spec->help, NULL);
      add_entry (group, negated,
                 G_OPTION_FLAG_NO_ARG | (spec->fallback != 0 ? 0 : G_OPTION_FLAG_HIDDEN),
                 N_ ("Switch this off"), NULL);
      return;
    }

  g_autoptr (GString) values = g_string_new (spec->kind == SC_KIND_CHOICE    ? NULL
                                             : spec->kind == SC_KIND_INTEGER ? "N"
                                                                             : "X");

  for (int i = 0; spec->kind == SC_KIND_CHOICE && i <= (int) spec->max; i++)
    g_string_append_printf (values, "%s%s", i > 0 ? "|" : "", spec->choices[i].name);
  if (spec->fallback == SC_AUTO)
    g_string_append (values, "|auto");
  add_entry (group, spec->flag, G_OPTION_FLAG_NONE, spec->help, values->str);
}

ScParam
sc_flags_find_param (const char *flag, const ScParams *params)
{
  ScParam param = 0;

  while (param < SC_N_PARAMS
         && (g_strcmp0 (sc_param_spec (param)->flag, flag) != 0
             || (params != NULL && !sc_params_method_uses (params, param))))
    param++;
  return param;
}

gboolean
sc_flags_is_first (ScParam param)
{
  return sc_param_spec (param)->flag != NULL
         && sc_flags_find_param (sc_param_spec (param)->flag, NULL) == param;
}

void
sc_flags_add_entries (GOptionGroup *group)
{
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (sc_flags_is_first (param))
      add_param (group, sc_param_spec (param));
}
