#include "config.h"

#include "app/cli/prompts.h"

#include <glib/gi18n.h>

#include "app/error.h"
#include "app/formats/labels/mask-file.h"
#include "app/formats/labels/objects-file.h"
#include "app/formats/labels/stroke-file.h"
#include "app/formats/labels/trimap-file.h"
#include "app/io/io.h"

static char *
find_by_stem (const char *given, const char *input, const char *const *extensions)
{
  if (given == NULL || !g_file_test (given, G_FILE_TEST_IS_DIR))
    return g_strdup (given);

  g_autofree char *stem = sc_path_stem (input);
  g_autofree char *base = g_build_filename (given, stem, NULL);

  for (int i = 0; extensions[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat (base, ".", extensions[i], NULL);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
  return g_strconcat (base, ".", extensions[0], NULL);
}

char *
sc_cli_find_layer (const char *given, const char *input)
{
  return find_by_stem (given, input,
                       (const char *[]){ "png", "PNG", "tif", "tiff", "TIF", "TIFF", "webp", "gif",
                                         "bmp", "pgm", NULL });
}

char *
sc_cli_find_objects (const char *given, const char *input)
{
  return find_by_stem (given, input, (const char *[]){ "json", "JSON", NULL });
}

gboolean
sc_cli_find_object (const ScOptions *options, const ScDocument *document, int *id, GError **error)
{
  g_autofree char *name = sc_tidy_name (options->object);
  gint64 number = 0;
  int matches = 0;

  *id = 0;
  if (options->object == NULL)
    return TRUE;

  for (guint i = 0; name != NULL && i < document->objects->len; i++)
    if (g_strcmp0 (sc_document_object_at (document, i)->name, name) == 0)
      {
        *id = sc_document_object_at (document, i)->id;
        matches++;
      }
  if (matches > 1)
    return sc_fail_usage (error, _ ("--object: %d objects are called “%s”; give an id"), matches,
                          name);
  if (matches == 0 && name != NULL
      && g_ascii_string_to_signed (name, 10, 1, SC_MAX_OBJECTS, &number, NULL)
      && sc_document_find_object (document, (int) number) != NULL)
    *id = (int) number;
  return *id != 0
         || sc_fail_usage (error, _ ("--object: no object has the name or id “%s”"),
                           name != NULL ? name : "");
}

static gboolean
add_mask (const char *path, ScDocument *document, GError **error)
{
  g_autoptr (ScMaskImport) import = sc_mask_load (path, document->image, error);

  return import != NULL && sc_regroup_import (document, import, error);
}

static gboolean
add_objects (const char *path, ScDocument *document, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (path, error);

  if (contents != NULL && sc_objects_file_apply (contents, document, error))
    return TRUE;
  sc_error_name_file (error, path);
  return FALSE;
}

static gboolean
add_clicks_and_box (const ScOptions *options, const ScDocument *document, ScPrompts *prompts,
                    GError **error)
{
  ScRect bounds = sc_document_bounds (document);

  for (guint i = 0; i < options->clicks->len; i++)
    {
      ScDab click = g_array_index (options->clicks, ScDab, i);

      if (!sc_inside (click.x, click.y, bounds.width, bounds.height))
        return sc_fail_usage (error, _ ("--click lies outside the image of %d×%d pixels"),
                              bounds.width, bounds.height);
      sc_prompts_add_stroke (prompts, SC_SEED_OBJECT, &click, 1);
    }
  if (options->box.width == 0)
    return TRUE;
  prompts->box = sc_rect_intersect (options->box, bounds);
  return prompts->box.width > 0
         || sc_fail_usage (error, _ ("--box lies outside the image of %d×%d pixels"), bounds.width,
                           bounds.height);
}

/* Strokes, clicks and the box belong to --object, else to a new object beside --objects, else to
 * the selected one. */
static gboolean
add_loose_marks (const ScOptions *options, const char *seeds, ScDocument *document, GError **error)
{
  int id = 0;

  if (!sc_cli_find_object (options, document, &id, NULL) || id == 0)
    id = options->objects != NULL ? 0 : document->selected;

  ScObject *object = sc_document_edit_or_add (document, id, error);
  if (object == NULL || !sc_object_check_unlocked (object, error))
    return FALSE;

  ScPrompts *prompts = sc_object_edit_prompts (object);
  if (seeds != NULL)
    sc_prompts_take_strokes (prompts, NULL);
  return (seeds == NULL || sc_strokes_load (seeds, document->image, &prompts->imported, error))
         && add_clicks_and_box (options, document, prompts, error);
}

gboolean
sc_cli_add_prompts (const ScOptions *options, const char *input, ScDocument *document,
                    GError **error)
{
  g_autofree char *seeds = sc_cli_find_layer (options->seeds, input);
  g_autofree char *mask = sc_cli_find_layer (options->from_mask, input);
  g_autofree char *objects = sc_cli_find_objects (options->objects, input);
  g_autofree char *trimap = sc_cli_find_layer (options->trimap, input);
  gboolean has_loose_marks = seeds != NULL || options->clicks->len > 0 || options->box.width > 0;

  return (mask == NULL || add_mask (mask, document, error))
         && (trimap == NULL || sc_trimap_load (trimap, document, error))
         && (objects == NULL || add_objects (objects, document, error))
         && (!has_loose_marks || add_loose_marks (options, seeds, document, error));
}

gboolean
sc_cli_choose_candidate (const ScOptions *options, ScDocument *document, GError **error)
{
  gboolean has_effect = FALSE;
  int only = 0;

  if (options->candidate == 0)
    return TRUE;
  if (!sc_cli_find_object (options, document, &only, error))
    return FALSE;

  for (guint i = 0; i < document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (document, i);

      if (!sc_object_wants_advice (object) || (only != 0 && object->id != only))
        continue;
      has_effect = TRUE;
      if (MAX (object->prompts->candidate, 1) != options->candidate)
        sc_object_edit_prompts (sc_document_edit_object (document, object->id))->candidate =
            options->candidate;
    }
  return has_effect || sc_fail_usage (error, _ ("%s needs %s"), "--candidate", "--guide sam");
}
