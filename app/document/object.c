#include "config.h"

#include "app/document/object.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "gpu/view/view.h"

ScObject *
sc_object_new (int id, const ScParams *params)
{
  ScObject *object = g_atomic_rc_box_new0 (ScObject);

  object->id = id;
  object->rgb = sc_object_default_rgb (id);
  object->prompts = sc_prompts_copy (NULL);
  sc_object_adopt_params (object, params);
  return object;
}

ScObject *
sc_object_copy (const ScObject *object)
{
  ScObject *copy = g_atomic_rc_box_new (ScObject);

  *copy = *object;
  copy->name = g_strdup (object->name);
  copy->class_name = g_strdup (object->class_name);
  sc_prompts_ref (copy->prompts);
  return copy;
}

ScObject *
sc_object_ref (ScObject *object)
{
  return g_atomic_rc_box_acquire (object);
}

static void
clear_object (gpointer data)
{
  ScObject *object = data;

  g_free (object->name);
  g_free (object->class_name);
  sc_prompts_unref (object->prompts);
}

void
sc_object_unref (ScObject *object)
{
  g_atomic_rc_box_release_full (object, clear_object);
}

double
sc_object_get_param (const ScObject *object, ScParam param)
{
  g_return_val_if_fail (sc_param_is_per_object (param), 0);

  return object->params.value[param - SC_FIRST_OBJECT_PARAM];
}

gboolean
sc_object_params_equal (const ScObjectParams *one, const ScObjectParams *other)
{
  for (int i = 0; i < SC_N_OBJECT_PARAMS; i++)
    if (one->value[i] != other->value[i])
      return FALSE;
  return TRUE;
}

gboolean
sc_object_wants_advice (const ScObject *object)
{
  return sc_object_get_param (object, SC_PARAM_GUIDE) == SC_GUIDE_SAM
         && object->prompts->mask == NULL;
}

char *
sc_object_dup_title (const ScObject *object)
{
  return object->name != NULL ? g_strdup (object->name)
                              : g_strdup_printf (_ ("Object %d"), object->id);
}

gboolean
sc_object_check_unlocked (const ScObject *object, GError **error)
{
  g_autofree char *title = object != NULL && object->locked ? sc_object_dup_title (object) : NULL;

  return title == NULL || sc_fail (error, _ ("“%s” is locked"), title);
}

int
sc_object_default_rgb (int id)
{
  /* From GNOME's palette, without the orange of background strokes. */
  static const int colors[] = { SC_OBJECT_RGB, 0x33d17a, 0xf6d32d, 0xc061cb, 0xed333b,
                                0x2ed3d3,      0xff8ac8, 0xb5e853, 0x99c1f1, 0xcdab8f };

  return colors[(id - 1) % G_N_ELEMENTS (colors)];
}

char *
sc_tidy_name (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  const char *start = valid, *end = valid;

  /* Line ends and other controls have no place in the files that names go to. */
  for (char *at = valid; *at != '\0'; at++)
    *at = g_ascii_iscntrl (*at) ? ' ' : *at;
  while (g_unichar_isspace (g_utf8_get_char (start)))
    start = g_utf8_next_char (start);
  for (const char *at = start; *at != '\0'; at = g_utf8_next_char (at))
    end = g_unichar_isspace (g_utf8_get_char (at)) ? end : g_utf8_next_char (at);
  return end > start ? g_utf8_normalize (start, end - start, G_NORMALIZE_NFC) : NULL;
}

void
sc_object_set_name (ScObject *object, const char *name)
{
  char *tidy = sc_tidy_name (name);

  g_free (object->name);
  object->name = tidy;
}

void
sc_object_set_param (ScObject *object, ScParam param, double value)
{
  g_return_if_fail (sc_param_is_per_object (param));

  object->params.value[param - SC_FIRST_OBJECT_PARAM] = value;
}

void
sc_object_adopt_params (ScObject *object, const ScParams *params)
{
  memcpy (object->params.value, &params->value[SC_FIRST_OBJECT_PARAM], sizeof object->params.value);
}

static ScPrompts *
replace_prompts (ScObject *object, ScPrompts *prompts)
{
  sc_prompts_unref (object->prompts);
  return object->prompts = prompts;
}

ScPrompts *
sc_object_edit_prompts (ScObject *object)
{
  return replace_prompts (object, sc_prompts_copy (object->prompts));
}

ScPrompts *
sc_object_reset_prompts (ScObject *object)
{
  return replace_prompts (object, sc_prompts_copy (NULL));
}
