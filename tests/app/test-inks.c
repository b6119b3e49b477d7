#include "app/export/vector.h"
#include "app/workspace/inks.h"
#include "tests/support/support.h"

static const ScColor magenta = { { 255, 0, 255 } }, cyan = { { 0, 255, 255 } };

static ScDocument *
new_poster (int k)
{
  g_autoptr (ScImage) image = sc_test_disc_image (160, 140);
  ScDocument *document = sc_document_new (image);

  document->params.value[SC_PARAM_COLORS] = TRUE;
  document->params.value[SC_PARAM_K] = k;
  return document;
}

static ScSession *
open_poster (const ScDevice *device, int k)
{
  g_autoptr (ScDocument) document = new_poster (k);

  return sc_test_open_session (device, document);
}

static ScResult *
settle (ScSession *session)
{
  return sc_result_ref ((ScResult *) sc_test_settle (session));
}

static ScPalette
settle_palette (ScSession *session)
{
  return sc_test_settle (session)->palette;
}

static int
find_ink (const ScPalette *palette, ScColor color)
{
  for (int i = 0; i < palette->count; i++)
    if (palette->colors[i].v[0] == color.v[0] && palette->colors[i].v[1] == color.v[1]
        && palette->colors[i].v[2] == color.v[2])
      return i;
  return -1;
}

static void
test_recoloring_keeps_the_pixels (ScDevice *device)
{
  g_autoptr (ScTestSession) session = open_poster (device, 5);
  g_autoptr (ScResult) before = settle (session);

  sc_inks_recolor (session, &before->palette, 2, before->palette.colors[2]);
  g_assert_false (sc_session_can_travel (session, -1));
  sc_inks_recolor (session, &before->palette, 2, magenta);

  g_autoptr (ScResult) after = settle (session);
  g_assert_true (sc_test_buffers_equal (after->scene.indices, before->scene.indices));
  g_assert_cmpuint (after->scene.indices->serial, !=, before->scene.indices->serial);
  for (int i = 0; i < 5; i++)
    g_assert_cmpint (find_ink (&after->palette, i == 2 ? magenta : before->palette.colors[i]), ==,
                     i);

  sc_session_travel (session, -1);
  g_assert_false (sc_session_can_travel (session, -1));
  g_assert_true (sc_test_scenes_equal (&sc_test_settle (session)->scene, &before->scene));
}

static void
test_merged_inks_act_as_one (ScDevice *device)
{
  g_autoptr (ScTestSession) session = open_poster (device, 5);
  ScPalette fitted = settle_palette (session);

  sc_inks_recolor (session, &fitted, 1, fitted.colors[3]);

  ScPalette palette = settle_palette (session);
  g_assert_cmpint (palette.count, ==, 4);
  g_assert_cmpint (find_ink (&palette, fitted.colors[3]), ==, 1);
  g_assert_cmpuint (palette.pixels[1], ==, fitted.pixels[1] + fitted.pixels[3]);

  sc_inks_recolor (session, &palette, 1, cyan);
  palette = settle_palette (session);
  g_assert_cmpint (find_ink (&palette, cyan), ==, 1);
  g_assert_cmpuint (palette.pixels[1], ==, fitted.pixels[1] + fitted.pixels[3]);

  sc_inks_set_locked (session, &palette, 1, TRUE);
  palette = settle_palette (session);
  g_assert_cmpint (palette.fitted.n_locked, ==, 2);
  g_assert_cmpint (palette.n_locked, ==, 1);
  g_assert_cmpint (find_ink (&palette, cyan), ==, 0);

  sc_inks_set_locked (session, &palette, 0, FALSE);
  palette = settle_palette (session);
  g_assert_true (sc_inks_is_recolored (&palette, 1));
  sc_inks_restore (session, &palette, 1);
  palette = settle_palette (session);
  g_assert_null (sc_session_get_document (session)->recolorings);
  g_assert_cmpmem (palette.pixels, sizeof palette.pixels, fitted.pixels, sizeof fitted.pixels);

  g_assert_true (sc_session_can_travel (session, -5));
  g_assert_false (sc_session_can_travel (session, -6));
}

static void
test_recolorings_follow_k (ScDevice *device)
{
  g_autoptr (ScTestSession) session = open_poster (device, 4);
  ScPalette palette = settle_palette (session);
  ScColor merged = palette.colors[3];

  sc_inks_recolor (session, &palette, 0, merged);
  sc_session_set_param (session, SC_PARAM_K, 7);
  palette = settle_palette (session);
  g_assert_cmpint (palette.count, ==, 6);

  sc_session_set_param (session, SC_PARAM_K, 1);
  palette = settle_palette (session);
  g_assert_cmpint (find_ink (&palette, merged), ==, 0);

  /* The idle recoloring must not take over. */
  sc_inks_restore (session, &palette, 0);
  g_assert_null (sc_session_get_document (session)->recolorings);
}

static void
test_attracting_refits (ScDevice *device)
{
  g_autoptr (ScTestSession) session = open_poster (device, 4);
  ScPalette palette = settle_palette (session);

  sc_inks_recolor (session, &palette, 2, cyan);
  palette = settle_palette (session);
  sc_inks_attract (session, &palette, 2, magenta);
  palette = settle_palette (session);
  g_assert_cmpint (find_ink (&palette, magenta), ==, 0);
  g_assert_cmpint (find_ink (&palette, cyan), ==, -1);
  g_assert_cmpint (palette.n_locked, ==, 1);
  g_assert_cmpuint (palette.pixels[0], ==, 0);
}

static gboolean
cancel (double fraction G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return FALSE;
}

/* Fitting and despeckling both ask the watch, so a run that it cannot cancel does neither. */
static void
test_recoloring_does_not_refit (ScDevice *device)
{
  g_autoptr (ScDocument) document = new_poster (4);
  ScSourceStage source = { 0 };
  ScColorsStage stage = { 0 };
  ScStageContext cancelling = { device, &(ScWatch){ cancel } };

  document->params.value[SC_PARAM_DESPECKLE] = 9;
  sc_source_stage_load (&source, document->image, device);

  ScColorsInputs inputs = { &source, source.planes, source.planes, NULL, &document->params };
  g_assert_false (sc_colors_stage_run (&stage, &inputs, &cancelling));
  g_assert_true (sc_colors_stage_run (&stage, &inputs, &(ScStageContext){ device }));

  g_autoptr (GBytes) recolorings =
      g_bytes_new (&(ScRecoloring){ stage.palette.colors[1], cyan }, sizeof (ScRecoloring));
  inputs.recolorings = recolorings;
  g_assert_true (sc_colors_stage_run (&stage, &inputs, &cancelling));
  g_assert_cmpint (find_ink (&stage.palette, cyan), ==, 1);

  document->params.value[SC_PARAM_DESPECKLE] = 20;
  g_assert_false (sc_colors_stage_run (&stage, &inputs, &cancelling));
  sc_colors_stage_clear (&stage);
  sc_source_stage_clear (&source);
}

static void
test_edits_match_a_fresh_run (ScDevice *device)
{
  g_autoptr (ScTestSession) session = open_poster (device, 6);
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (1);
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int step = 0; step < 40; step++)
    {
      ScPalette palette = settle_palette (session);
      int ink = g_rand_int_range (rand, 0, palette.count), number = g_rand_int_range (rand, 0, 4),
          edit = g_rand_int_range (rand, 0, 6);

      if (edit == 0)
        sc_inks_recolor (session, &palette, ink, palette.colors[number % palette.count]);
      else if (edit == 1)
        sc_inks_recolor (session, &palette, ink, (ScColor){ { step, 200, 9 } });
      else if (edit == 2)
        sc_inks_restore (session, &palette, ink);
      else if (edit == 3)
        sc_session_set_param (session, SC_PARAM_DESPECKLE, number * number);
      else if (edit == 4)
        sc_session_set_param (session, SC_PARAM_DITHER, number % 2);
      else
        sc_session_set_param (session, SC_PARAM_K, 3 + number);

      g_autoptr (ScResult) fresh = sc_test_run (cpu, sc_session_get_document (session));
      const ScResult *result = sc_test_settle (session);
      g_assert_true (sc_test_scenes_equal (&result->scene, &fresh->scene));
      g_assert_cmpmem (result->palette.pixels, sizeof palette.pixels, fresh->palette.pixels,
                       sizeof palette.pixels);
    }
}

static char *
encode_page (const ScResult *result, ScRect area)
{
  g_autoptr (GBytes) contents =
      sc_export_encode_vector (result, &(ScVectorPage){ area, 400, 200, TRUE, magenta }, NULL);

  return g_strndup (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents));
}

static void
test_page_reaches_outside (ScDevice *device)
{
  g_autoptr (ScDocument) document = new_poster (1);
  g_autoptr (ScResult) result = sc_test_run (device, document);
  g_autofree char *across = encode_page (result, (ScRect){ -20, 100, 100, 50 }),
                  *beside = encode_page (result, (ScRect){ 500, 0, 100, 50 });

  g_assert_nonnull (strstr (across, "width=\"400\" height=\"200\" viewBox=\"-20 0 100 50\""));
  g_assert_nonnull (strstr (across, "fill=\"#ff00ff\""));
  g_assert_nonnull (strstr (across, "v40h-80v-40h80z"));
  g_assert_null (strstr (beside, "<path"));
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/inks/recoloring-keeps-the-pixels", test_recoloring_keeps_the_pixels);
  sc_test_add_on_devices ("/inks/merged-inks-act-as-one", test_merged_inks_act_as_one);
  sc_test_add_on_devices ("/inks/recolorings-follow-k", test_recolorings_follow_k);
  sc_test_add_on_devices ("/inks/attracting-refits", test_attracting_refits);
  sc_test_add_on_devices ("/inks/recoloring-does-not-refit", test_recoloring_does_not_refit);
  sc_test_add_on_devices ("/inks/edits-match-a-fresh-run", test_edits_match_a_fresh_run);
  sc_test_add_on_devices ("/inks/page-reaches-outside", test_page_reaches_outside);
  return g_test_run ();
}
