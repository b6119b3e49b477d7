#include "app/camera.h"
#include "tests/support/support.h"

static guint8 *
compose (ScDevice *device, const ScScene *scene, ScViewSettings settings)
{
  ScView *view = sc_view_new (device);
  g_autoptr (ScBuffer) frame = sc_view_compose (view, scene, &settings);
  guint8 *pixels = sc_buffer_download (frame);

  sc_view_free (view);
  return pixels;
}

/* Red and green spell each pixel's position. */
static ScResult *
run_coordinates (ScDevice *device, int side)
{
  guint8 *samples = g_malloc0 ((gsize) 3 * side * side);

  for (gsize i = 0; i < (gsize) side * side; i++)
    {
      samples[3 * i] = i % side;
      samples[3 * i + 1] = i / side;
    }

  g_autoptr (ScImage) image = sc_image_new (side, side, SC_SAMPLE_U8, 3, FALSE, samples);
  g_autoptr (ScDocument) document = sc_document_new (image);
  return sc_test_run (device, document);
}

static void
test_pointer_finds_shown_pixel (ScDevice *device)
{
  static const double zooms[] = { 1, 2, 3, 7.3, 64 };
  g_autoptr (ScResult) result = run_coordinates (device, 200);
  ScCamera camera = { 0 };

  sc_camera_set_frame (&camera, 301, 217, 2);
  sc_camera_set_image (&camera, 200, 200);
  for (gsize i = 0; i < G_N_ELEMENTS (zooms); i++)
    {
      sc_camera_zoom_to (&camera, zooms[i], 100, 50);
      sc_camera_pan (&camera, 13.4, -7.7);

      g_autofree guint8 *frame =
          compose (device, &result->scene, (ScViewSettings){ .viewport = camera.viewport });
      for (int at = 0; at < 301 * 217; at++)
        {
          const guint8 *shown = frame + (gsize) 4 * at;
          int column = at % 301, row = at / 301, x, y;
          sc_camera_pixel_at (&camera, column, row, &x, &y);
          g_assert_cmpint (shown[3], ==, sc_inside (x, y, 200, 200) ? 255 : 0);
          /* A frame pixel that straddles two image pixels may round to either. */
          if (shown[3] != 0)
            g_assert_cmpint (ABS (shown[0] - x) + ABS (shown[1] - y), <=,
                             zooms[i] == floor (zooms[i]) ? 0 : 2);
        }
    }
}

/* On a GPU the view forgets its largest level from afar. */
static void
test_zooming_out_and_in_again (ScDevice *device)
{
  static const double zooms[] = { 0.2, 0.2, 0.45, 1, 0.1, 0.6, 0.3 };
  g_autoptr (ScDocument) document = sc_test_disc_document (400, 300);
  g_autoptr (ScResult) result = sc_test_run_watched (device, document);
  ScView *view = sc_view_new (device);

  for (gsize i = 0; i < G_N_ELEMENTS (zooms); i++)
    {
      ScViewSettings settings = { { 301, 217, 3, 2, zooms[i], 1 } };
      g_autoptr (ScBuffer) frame = sc_view_compose (view, &result->scene, &settings);
      g_autofree guint8 *kept = sc_buffer_download (frame),
                        *fresh = compose (device, &result->scene, settings);

      g_assert_cmpmem (kept, frame->size, fresh, frame->size);
    }
  sc_view_free (view);
}

static void
test_zoom_keeps_point_still (void)
{
  ScCamera camera = { 0 };
  int x, y, later_x, later_y;

  sc_camera_set_frame (&camera, 800, 600, 1);
  sc_camera_set_image (&camera, 4000, 3000);
  sc_camera_pixel_at (&camera, 250, 400, &x, &y);
  for (int i = 0; i < 20; i++)
    sc_camera_zoom_to (&camera, camera.viewport.zoom * 1.25, 250, 400);
  sc_camera_pixel_at (&camera, 250, 400, &later_x, &later_y);
  g_assert_cmpint (ABS (x - later_x) + ABS (y - later_y), <=, 10);
}

static void
test_fine_stripes_reduce_to_grey (ScDevice *device)
{
  guint8 *samples = g_malloc ((gsize) 1000 * 1000);

  for (int i = 0; i < 1000 * 1000; i++)
    samples[i] = i % 2 * 254;

  g_autoptr (ScImage) image = sc_image_new (1000, 1000, SC_SAMPLE_U8, 1, FALSE, samples);
  g_autoptr (ScDocument) document = sc_document_new (image);
  g_autoptr (ScResult) result = sc_test_run (device, document);
  for (int percent = 7; percent < 50; percent += 6)
    {
      g_autofree guint8 *frame =
          compose (device, &result->scene,
                   (ScViewSettings){ .viewport = { 60, 60, -3, -2, percent / 100.0, 1 } });
      for (gsize i = 0; i < (gsize) 60 * 60; i++)
        g_assert_cmpint (frame[4 * i], ==, 127);
    }
}

static void
test_modes (ScDevice *device)
{
  g_autoptr (ScDocument) document = sc_test_disc_document (200, 160);
  g_autoptr (ScResult) result = sc_test_run (device, document);
  ScViewport viewport = { 200, 160, 0, 0, 1, 1 };
  g_autofree guint8 *overlay =
      compose (device, &result->scene, (ScViewSettings){ viewport, SC_VIEW_OVERLAY });
  g_autofree guint8 *on_white = compose (
      device, &result->scene, (ScViewSettings){ viewport, SC_VIEW_CUTOUT, SC_BACKDROP_WHITE });
  g_autofree guint8 *mask =
      compose (device, &result->scene, (ScViewSettings){ viewport, SC_VIEW_MASK });
  const guint8 *source = g_bytes_get_data (document->image->samples, NULL);
  gsize inside = 65 * 200 + 100, outside = 150 * 200 + 10, stroke = 80 * 200 + 100;

  g_assert_cmpmem (overlay + 4 * inside, 3, source + 3 * inside, 3);
  g_assert_cmpint (overlay[4 * outside + 2], <, source[3 * outside + 2]);
  g_assert_cmpint (overlay[4 * stroke + 2], >, overlay[4 * stroke]);
  g_assert_cmpmem (on_white + 4 * stroke, 3, source + 3 * stroke, 3);
  g_assert_cmpmem (on_white + 4 * outside, 4, "\xff\xff\xff\xff", 4);
  g_assert_cmpint (mask[4 * inside], ==, 255);
  g_assert_cmpint (mask[4 * outside], ==, 0);
}

/* Three squares side by side: a red one, a hidden one, and a green one that is selected. */
static void
test_objects_are_outlined_in_their_colors (ScDevice *device)
{
  static const int colors[] = { 0xff0000, 0x0000ff, 0x00ff00 };
  g_autoptr (ScImage) image = sc_image_new (100, 40, SC_SAMPLE_U8, 1, FALSE, g_malloc0 (4000));
  g_autoptr (ScDocument) document = sc_document_new (image);

  for (int i = 0; i < 3; i++)
    {
      ScObject *object = sc_document_add_object (document, 0, NULL);

      object->prompts->mask = sc_region_new_rect ((ScRect){ 10 + 30 * i, 10, 20, 20 });
      object->rgb = colors[i];
      object->hidden = i == 1;
    }

  g_autoptr (ScResult) result = sc_test_run_watched (device, document);
  g_autofree guint8 *frame =
      compose (device, &result->scene, (ScViewSettings){ { 100, 40, 0, 0, 1, 1 } });
  const guint8 *red = frame + 4 * sc_index (10, 20, 100),
               *hidden = frame + 4 * sc_index (40, 20, 100),
               *green = frame + 4 * sc_index (70, 20, 100);

  g_assert_cmpint (red[0], >, 150 + red[1]);
  g_assert_cmpmem (hidden, 4, frame, 4);
  g_assert_cmpint (green[1], >, 150 + green[0]);
}

/* A box or an imported mask, a palette, and every way of showing them. */
static void
test_gpu_shows_what_cpu_does (ScDevice *device)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (1);
  g_autoptr (ScDocument) marked = sc_test_disc_document (200, 160);
  const gsize pixels = (gsize) 200 * 160;

  for (int variant = 0; variant < 2; variant++)
    {
      g_autoptr (ScDocument) document = sc_document_copy (marked);

      document->params.value[SC_PARAM_COLORS] = TRUE;
      sc_document_set_param (document, SC_PARAM_FILL_HOLES, TRUE);
      document->params.value[SC_PARAM_DENOISE] = variant == 0;
      if (variant == 0)
        sc_test_edit_prompts (document)->box = (ScRect){ 40, 20, 120, 120 };
      else
        sc_test_edit_prompts (document)->mask = sc_region_new_rect ((ScRect){ 0, 0, 200, 80 });

      g_autoptr (ScResult) result = sc_test_run (device, document);
      g_autoptr (ScResult) expected = sc_test_run (cpu, document);

      g_assert_true (sc_test_buffers_equal (result->scene.mask, expected->scene.mask));
      for (int view = 0; view < 4; view++)
        {
          ScViewSettings settings = { { 200, 160, 0, 0, 1, 1 },
                                      view,
                                      .show_noise = variant == 0,
                                      .split = 20 * view,
                                      .highlight = view % 2 };
          g_autofree guint8 *frame = compose (device, &result->scene, settings),
                            *wanted = compose (cpu, &expected->scene, settings);

          for (gsize i = 0; i < 4 * pixels; i++)
            g_assert_cmpint (ABS (frame[i] - wanted[i]), <=, 1);
        }
    }
}

static void
test_contrast_stretches_each_color (ScDevice *device)
{
  g_autoptr (ScResult) result = run_coordinates (device, 200);
  ScViewSettings settings = { { 200, 200, 0, 0, 1, 1 } };
  ScView *view = sc_view_new (device);

  /* The view's layers must follow, both ways. */
  for (int round = 0; round < 3; round++)
    {
      settings.contrast = round == 1 ? (ScContrast){ { 50 }, { 65 } } : (ScContrast){ 0 };

      g_autoptr (ScBuffer) frame = sc_view_compose (view, &result->scene, &settings);
      g_autofree guint8 *pixels = sc_buffer_download (frame);
      for (gsize x = 0; x < 200; x++)
        {
          const guint8 *shown = pixels + 4 * (200 * x + x);

          g_assert_cmpint (shown[0], ==,
                           round == 1 ? CLAMP (17 * ((int) x - 50), 0, 255) : (int) x);
          g_assert_cmpint (shown[1], ==, x);
        }
    }
  sc_view_free (view);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/view/zoom-keeps-point-still", test_zoom_keeps_point_still);
  sc_test_add_on_devices ("/view/pointer-finds-shown-pixel", test_pointer_finds_shown_pixel);
  sc_test_add_on_devices ("/view/fine-stripes-reduce-to-grey", test_fine_stripes_reduce_to_grey);
  sc_test_add_on_devices ("/view/zooming-out-and-in-again", test_zooming_out_and_in_again);
  sc_test_add_on_devices ("/view/modes", test_modes);
  sc_test_add_on_devices ("/view/contrast-stretches-each-color",
                          test_contrast_stretches_each_color);
  sc_test_add_on_devices ("/view/objects-are-outlined-in-their-colors",
                          test_objects_are_outlined_in_their_colors);
  sc_test_add_on_gpu ("/view/gpu-shows-what-cpu-does", test_gpu_shows_what_cpu_does);
  return g_test_run ();
}
