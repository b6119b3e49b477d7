#include "tests/support/support.h"

#define MOST_STEPS 40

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
move_slider (ScSession *session, GRand *rand)
{
  ScParams resolved = sc_session_resolve_params (session);
  ScParam param = g_rand_int_range (rand, 0, SC_N_PARAMS);
  const char *flag = sc_param_spec (param)->flag;
  double value = sc_param_from_position (&resolved, param, g_rand_double (rand));

  /* As in the window, a method's sliders are only there once the noise is measured. */
  if (sc_param_spec (param)->methods == 0
      || (sc_session_get_result (session) != NULL
          && sc_session_get_result (session)->noise.sigma > 0))
    sc_session_set_param (session, param,
                          g_strcmp0 (flag, "steps") == 0 ? MIN (value, MOST_STEPS) : value);
}

static void
import_mask (ScSession *session, GRand *rand, const ScImage *image)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));
  gsize size = (gsize) image->width * image->height;
  guint8 *mask = g_malloc0 (size);

  memset (mask, 255, g_rand_int_range (rand, 1, (int) size));
  sc_document_take_base_mask (edited, g_bytes_new_take (mask, size));
  sc_session_edit (session, edited);
}

static void
lock_colors (ScSession *session, GRand *rand)
{
  ScColor colors[3] = { 0 };

  for (int i = 0; i < 9; i++)
    colors[i / 3].v[i % 3] = (float) g_rand_int_range (rand, 0, 256);
  sc_session_lock_colors (session, colors, g_rand_int_range (rand, 0, 4));
}

void
sc_test_edit_at_random (ScSession *session, GRand *rand)
{
  static const ScParam toggles[] = { SC_PARAM_DENOISE, SC_PARAM_COLORS };
  const ScDocument *document = sc_session_get_document (session);
  const ScImage *image = document->image;
  int choice = g_rand_int_range (rand, 0, 40);

  if (choice < 10)
    draw (session, rand, image);
  else if (choice < 17)
    sc_session_travel (session, choice < 12 ? 1 : -1);
  else if (choice < 21)
    sc_session_set_param (session, toggles[choice % 2],
                          document->params.value[toggles[choice % 2]] == 0);
  else if (choice < 23)
    sc_session_set_box (session,
                        (ScRect){ g_rand_int_range (rand, -5, 30), g_rand_int_range (rand, -5, 30),
                                  g_rand_int_range (rand, 0, image->width),
                                  g_rand_int_range (rand, 0, image->height) });
  else if (choice < 24)
    import_mask (session, rand, image);
  else if (choice < 25)
    lock_colors (session, rand);
  else
    move_slider (session, rand);
}
