#include "gpu/sam/change.h"

#include "gpu/core/portable.h"

#define SIDE SC_SAM_LOGIT_SIDE

/* Two answers differ slightly all along the outline. A patch does not spread by such slivers. */
#define FIRM_CHANGE 2.0f
/* The cells round a patch that hold the slope of its new outline. */
#define RIM 2

typedef struct
{
  const float *earlier, *proposed;
  float sign; /* of the stroke's label */
  guint8 *is_member;
  int *members, count;
} Patch;

static void
add_if_turned (Patch *patch, int x, int y, float least_change)
{
  int cell = sc_clamp (y, 0, SIDE - 1) * SIDE + sc_clamp (x, 0, SIDE - 1);
  float before = patch->sign * patch->earlier[cell], after = patch->sign * patch->proposed[cell];

  if (patch->is_member[cell] || before > 0.0f || after <= 0.0f || after - before < least_change)
    return;
  patch->is_member[cell] = TRUE;
  patch->members[patch->count++] = cell;
}

static void
grow (Patch *patch, const ScSamMarks *stroke)
{
  for (int mark = 0; mark < sc_sam_marks_count (stroke); mark++)
    {
      ScSamPoint point = sc_sam_marks_point (stroke, mark);

      for (int i = 0; i < 9; i++)
        add_if_turned (patch, (int) (point.x * SIDE) + i % 3 - 1,
                       (int) (point.y * SIDE) + i / 3 - 1, 0.0f);
    }
  for (int done = 0; done < patch->count; done++)
    for (int i = 1; i < 9; i += 2)
      add_if_turned (patch, patch->members[done] % SIDE + i % 3 - 1,
                     patch->members[done] / SIDE + i / 3 - 1, FIRM_CHANGE);
}

static void
add_rim (Patch *patch)
{
  for (int i = 0; i < patch->count; i++)
    {
      int x = patch->members[i] % SIDE, y = patch->members[i] / SIDE;
      ScRect area = sc_rect_intersect ((ScRect){ x - RIM, y - RIM, 2 * RIM + 1, 2 * RIM + 1 },
                                       (ScRect){ 0, 0, SIDE, SIDE });

      for (int row = area.y; row < area.y + area.height; row++)
        memset (patch->is_member + sc_index (area.x, row, SIDE), TRUE, area.width);
    }
}

float
sc_sam_confine_change (const ScSamMarks *stroke, const float *earlier, float *proposed)
{
  g_autofree guint8 *is_member = g_new0 (guint8, SC_SAM_LOGITS);
  g_autofree int *members = g_new (int, SC_SAM_LOGITS);
  float sign = sc_sam_marks_point (stroke, 0).kind == SC_SAM_POINT_OBJECT ? 1.0f : -1.0f;
  Patch patch = { earlier, proposed, sign, is_member, members };
  int undone = 0, either = 0;

  grow (&patch, stroke);
  add_rim (&patch);
  for (int i = 0; i < SC_SAM_LOGITS; i++)
    {
      float logit =
          is_member[i] && sign * proposed[i] > sign * earlier[i] ? proposed[i] : earlier[i];

      undone += (logit > 0.0f) != (proposed[i] > 0.0f);
      either += (earlier[i] > 0.0f) | (proposed[i] > 0.0f);
      proposed[i] = logit;
    }
  return (float) undone / (float) MAX (either, 1);
}
