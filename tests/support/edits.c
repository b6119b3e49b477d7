#include "app/document/regroup.h"
#include "app/workspace/objects.h"
#include "tests/support/support.h"

#define MOST_STEPS 40
#define MOST_OBJECTS 6

static void
draw (ScSession *session, GRand *rand, const ScImage *image)
{
  ScDab dab = { g_rand_int_range (rand, 0, image->width), g_rand_int_range (rand, 0, image->height),
                g_rand_int_range (rand, 1, 25) };

  sc_session_begin_stroke (session, g_rand_int_range (rand, 0, 3), dab);
  for (int dabs = g_rand_int_range (rand, 0, 6); dabs > 0; dabs--)
    {
      dab.x += g_rand_int_range (rand, -30, 31);
      dab.y += g_rand_int_range (rand, -30, 31);
      sc_session_extend_stroke (session, dab);
      g_usleep (g_rand_int_range (rand, 0, 3000));
    }
  sc_session_end_gesture (session);
}

static void
move_slider (ScSession *session, GRand *rand, ScParam first, ScParam end)
{
  ScParams resolved = sc_session_resolve_params (session);
  ScParam param = g_rand_int_range (rand, (int) first, (int) end);
  const char *flag = sc_param_spec (param)->flag;
  double value = sc_param_from_position (&resolved, param, g_rand_double (rand));

  if (param == SC_PARAM_GUIDE && !sc_session_has_model (session))
    return;
  /* As in the window, a method's sliders are only there once the noise is measured. */
  if (sc_param_spec (param)->methods == 0
      || (sc_session_get_result (session) != NULL
          && sc_session_get_result (session)->noise.sigma > 0))
    sc_session_set_param (session, param,
                          g_strcmp0 (flag, "steps") == 0 ? MIN (value, MOST_STEPS) : value);
}

static ScRect
random_rect (GRand *rand, const ScImage *image)
{
  return (ScRect){ g_rand_int_range (rand, -5, image->width / 2),
                   g_rand_int_range (rand, -5, image->height / 2),
                   g_rand_int_range (rand, 0, image->width),
                   g_rand_int_range (rand, 0, image->height) };
}

/* Up to three ids, with or without a void beside them. */
static void
import_mask (ScSession *session, GRand *rand, const ScImage *image)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));
  g_autofree uint16_t *plane = g_new0 (uint16_t, (gsize) image->width * image->height);
  int n_ids = g_rand_int_range (rand, 1, 4);
  g_autoptr (GError) error = NULL;

  for (int id = 1; id <= n_ids + 1; id++)
    {
      ScRect area = sc_rect_intersect (random_rect (rand, image), sc_document_bounds (edited));

      for (int i = 0; i < area.width * area.height; i++)
        plane[sc_index (area.x + i % area.width, area.y + i / area.width, image->width)] = id - 1;
    }

  g_autoptr (ScLabels) labels = sc_labels_new_from_plane (plane, image->width, image->height);
  g_autoptr (ScRegion) room = sc_region_new_rect (sc_document_bounds (edited));
  for (guint i = 0; i < labels->items->len; i++)
    sc_region_take (&room, sc_region_subtract (room, sc_labels_at (labels, i)->region));

  g_autoptr (ScLabels) rims = g_rand_boolean (rand) ? sc_labels_spread (labels, room, 3) : NULL;
  sc_regroup_import (edited, &(ScMaskImport){ labels, rims, n_ids > 1 }, &error);
  sc_session_edit_or_refuse (session, edited, error);
}

static void
lock_colors (ScSession *session, GRand *rand)
{
  ScColor colors[3] = { 0 };

  for (int i = 0; i < 9; i++)
    colors[i / 3].v[i % 3] = (float) g_rand_int_range (rand, 0, 256);
  sc_session_lock_colors (session, colors, g_rand_int_range (rand, 0, 4));
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

gboolean
sc_test_await_edit (ScSession *session)
{
  gboolean made = FALSE, refused = FALSE;

  g_signal_connect_swapped (session, "document-changed", G_CALLBACK (set_flag), &made);
  g_signal_connect_swapped (session, "refused", G_CALLBACK (set_flag), &refused);
  while (!made && !refused)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handlers_disconnect_by_data (session, &made);
  g_signal_handlers_disconnect_by_data (session, &refused);
  return made;
}

static void
edit_list (ScSession *session, GRand *rand)
{
  static const char *const names[] = { NULL, "fig", "Größe \"2\"" };
  const ScDocument *document = sc_session_get_document (session);
  int count = (int) document->objects->len, place = g_rand_int_range (rand, 0, count);
  const ScObject *object = sc_document_object_at (document, place);
  int ids[] = { object->id, sc_document_object_at (document, (place + 1) % count)->id };
  const char *name = names[g_rand_int_range (rand, 0, G_N_ELEMENTS (names))];
  int choice = g_rand_int_range (rand, 0, 16);

  if (choice < 4)
    sc_session_select (session, choice > 0 ? object->id : 0);
  else if (choice < 5)
    sc_objects_set_hidden (session, ids, 1, !object->hidden);
  else if (choice < 7)
    sc_objects_set_locked (session, ids, 1, choice == 5 && !object->locked);
  else if (choice < 8)
    sc_objects_set_class (session, ids, MIN (count, 2), name);
  else if (choice < 9)
    sc_objects_rename (session, object->id, name);
  else if (choice < 10)
    sc_objects_recolor (session, object->id, g_rand_int_range (rand, 0, 1 << 24));
  else if (choice < 11)
    sc_objects_delete (session, ids, 1);
  else if (choice < 12)
    sc_objects_clear_prompts (session);
  else
    {
      if (choice < 14 || count >= MOST_OBJECTS)
        sc_objects_merge (session, ids, MIN (count, 2));
      else
        sc_objects_split (session, object->id);
      sc_test_await_edit (session);
    }
}

void
sc_test_edit_objects_at_random (ScSession *session, GRand *rand)
{
  const ScDocument *document = sc_session_get_document (session);
  int choice = g_rand_int_range (rand, 0, 40);

  if (choice < 12 || document->objects->len == 0)
    draw (session, rand, document->image);
  else if (choice < 18)
    sc_session_travel (session, choice < 14 ? 1 : -1);
  else if (choice < 21)
    sc_session_set_box (session, random_rect (rand, document->image));
  else if (choice < 22)
    import_mask (session, rand, document->image);
  else if (choice < 23)
    sc_objects_step_reading (session);
  else if (choice < 26)
    move_slider (session, rand, SC_FIRST_OBJECT_PARAM, SC_FIRST_OBJECT_PARAM + SC_N_OBJECT_PARAMS);
  else if (choice < 30 && document->objects->len < MOST_OBJECTS)
    sc_objects_add (session);
  else
    edit_list (session, rand);
}

void
sc_test_edit_at_random (ScSession *session, GRand *rand)
{
  static const ScParam toggles[] = { SC_PARAM_DENOISE, SC_PARAM_COLORS };
  const ScDocument *document = sc_session_get_document (session);
  int choice = g_rand_int_range (rand, 0, 40);

  if (choice < 25)
    sc_test_edit_objects_at_random (session, rand);
  else if (choice < 28)
    sc_session_set_param (session, toggles[choice % 2],
                          document->params.value[toggles[choice % 2]] == 0);
  else if (choice < 29)
    lock_colors (session, rand);
  else
    move_slider (session, rand, 0, SC_N_PARAMS);
}
