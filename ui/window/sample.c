#include "ui/window/sample.h"

#include <gio/gio.h>

#define POINTS 5
#define BRUSH_SIZE 16

static const struct
{
  ScSeed label;
  int points[POINTS][2];
} strokes[] = {
  { SC_SEED_OBJECT, { { 330, 400 }, { 370, 220 }, { 520, 150 }, { 690, 250 }, { 720, 400 } } },
  { SC_SEED_OBJECT, { { 400, 480 }, { 460, 400 }, { 530, 340 }, { 600, 400 }, { 650, 470 } } },
  { SC_SEED_BACKGROUND, { { 300, 680 }, { 160, 500 }, { 140, 280 }, { 240, 90 }, { 420, 30 } } },
  { SC_SEED_BACKGROUND, { { 660, 40 }, { 830, 150 }, { 880, 340 }, { 820, 540 }, { 580, 650 } } },
};

GBytes *
sc_sample_get_photo (void)
{
  return g_resources_lookup_data ("/org/seedcut/Seedcut/sample.jpg", G_RESOURCE_LOOKUP_FLAGS_NONE,
                                  NULL);
}

void
sc_sample_mark (ScDocument *document)
{
  ScPrompts *prompts = sc_object_edit_prompts (sc_document_add_object (document, 0, NULL));

  for (gsize i = 0; i < G_N_ELEMENTS (strokes); i++)
    {
      ScDab dabs[POINTS];
      for (int point = 0; point < POINTS; point++)
        dabs[point] =
            (ScDab){ strokes[i].points[point][0], strokes[i].points[point][1], BRUSH_SIZE };
      sc_prompts_add_stroke (prompts, strokes[i].label, dabs, POINTS);
    }
}
