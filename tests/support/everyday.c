#include "tests/support/everyday.h"

#include "app/formats/image/vips-support.h"
#include "tests/support/support.h"

#define DRAWING_WIDTH 600
#define DRAWING_HEIGHT 400
#define BRUSH_DIAMETER 6
#define N_STROKES 4

static const char pale_mug[] =
    "<linearGradient id='glaze'><stop stop-color='#e2e2e4'/><stop offset='.45' stop-color='#fff'/>"
    "<stop offset='.7' stop-color='#fefefe'/><stop offset='1' stop-color='#eeeef0'/>"
    "</linearGradient>"
    "<radialGradient id='shade'><stop stop-color='#bbb'/><stop offset='1' stop-color='#fff'/>"
    "</radialGradient>"
    "<ellipse cx='290' cy='325' rx='150' ry='28' fill='url(#shade)'/>"
    "<path d='M370 130c95-10 95 140 0 130' fill='none' stroke='#f1f1f3' stroke-width='22'/>"
    "<path d='M180 80q100-25 200 0v220q-100 50-200 0z' fill='url(#glaze)'/>"
    "<circle cx='270' cy='200' r='32' fill='#27598c'/>";

static const char dialog_on_page[] =
    "<rect width='600' height='24' fill='#303030'/>"
    "<rect y='24' width='110' height='376' fill='#ebebeb'/>"
    "<g stroke='#222' stroke-width='4' stroke-dasharray='1 1 2 1 1 1 1 4 2 1 1 1 2 1 1 3'>"
    "<path d='M10 50h80m-80 20h60m-60 20h70m-70 20h85M130 50h440m-440 12h420m-420 12h300'/>"
    "<path d='M130 340h440m-440 12h380M230 150h200m-200 12h220m-220 12h120'/></g>"
    "<path d='M210 300V110h270v190' fill='none' stroke='#d8d8d8' stroke-width='.5'/>"
    "<rect x='210' y='110' width='270' height='22' fill='#f6f6f6'/>"
    "<rect x='400' y='268' width='66' height='20' rx='4' fill='#3584e4'/>";

static const char open_sketch[] =
    "<g fill='none' stroke='#111' stroke-width='1.2' stroke-linecap='round'>"
    "<path stroke-dasharray='110 9 70 16 150 6' d='M230 330c-70-30-60-130-10-160c-30-30-20-70-5-110"
    "l40 35q35-12 70 0l40-35c15 40 25 80-5 110c60 40 70 130-10 160z'/>"
    "<path d='M385 300c70 10 100-40 70-90M240 150l-60-8m60 18l-58 10m158-20l60-8m-60 18l58 10"
    "M262 330v-60m56 60v-60M275 152q15 14 30 0M20 335h190m190 0h180M70 60h70v90H70zm35 0v90'/>"
    "<circle cx='262' cy='125' r='7'/><circle cx='318' cy='125' r='7'/></g>";

static const struct
{
  const char *name, *drawing, *format;
  ScDab strokes[N_STROKES][2]; /* object and background by turns */
} pictures[SC_N_EVERYDAY] = {
  { "white",
    pale_mug,
    ".jpg[Q=90]",
    { { { 210, 120 }, { 350, 130 } },
      { { 60, 60 }, { 80, 340 } },
      { { 335, 170 }, { 325, 285 } },
      { { 520, 70 }, { 530, 330 } } } },
  { "screenshot",
    dialog_on_page,
    ".png",
    { { { 240, 200 }, { 440, 215 } },
      { { 150, 110 }, { 160, 310 } },
      { { 240, 120 }, { 250, 260 } },
      { { 540, 100 }, { 530, 380 } } } },
  { "line art",
    open_sketch,
    ".jpg[Q=90]",
    { { { 290, 105 }, { 292, 300 } },
      { { 40, 200 }, { 150, 290 } },
      { { 225, 240 }, { 360, 235 } },
      { { 470, 50 }, { 550, 300 } } } },
};

const char *
sc_everyday_name (ScEveryday which)
{
  return pictures[which].name;
}

/* Through a file format, for its artefacts. */
static ScImage *
render (ScEveryday which, double scale)
{
  g_autofree char *svg =
      g_strdup_printf ("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'>"
                       "<rect width='100%%' height='100%%' fill='#fff'/>%s</svg>",
                       DRAWING_WIDTH, DRAWING_HEIGHT, pictures[which].drawing);
  g_autoptr (ScVipsImage) drawn = NULL, opaque = NULL;
  g_autofree void *file = NULL;
  size_t size = 0;

  g_assert_false (
      vips_svgload_buffer (svg, strlen (svg), &drawn, "scale", scale, NULL)
      || vips_flatten (drawn, &opaque, NULL)
      || vips_image_write_to_buffer (opaque, pictures[which].format, &file, &size, NULL));

  g_autoptr (ScVipsImage) saved = vips_image_new_from_buffer (file, size, "", NULL);
  return sc_image_new (saved->Xsize, saved->Ysize, SC_SAMPLE_U8, 3, FALSE,
                       vips_image_write_to_memory (saved, NULL));
}

ScDocument *
sc_test_everyday_document (ScEveryday which, int width)
{
  g_autoptr (ScImage) image = render (which, (double) width / DRAWING_WIDTH);
  ScDocument *document = sc_document_new (image);

  for (int i = 0; i < N_STROKES; i++)
    {
      ScDab ends[2];

      for (int end = 0; end < 2; end++)
        ends[end] = (ScDab){ pictures[which].strokes[i][end].x * width / DRAWING_WIDTH,
                             pictures[which].strokes[i][end].y * width / DRAWING_WIDTH,
                             BRUSH_DIAMETER * width / DRAWING_WIDTH };
      sc_prompts_add_stroke (sc_test_edit_prompts (document),
                             i % 2 == 0 ? SC_SEED_OBJECT : SC_SEED_BACKGROUND, ends, 2);
    }
  return document;
}
