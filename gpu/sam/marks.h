/* An object's seeds, thinned out to at most one a logit, and the points that stand for them. */
#pragma once

#include "gpu/sam/tokens.h"

typedef struct
{
  GArray *marks;
  int *cells; /* the number of the mark in each, or -1 */
  int columns, rows;
  float aspect_x, aspect_y; /* the image's sides, with the longer one as 1 */
} ScSamMarks;

/* `seeds` are bits of ScSeed, and may be NULL. */
ScSamMarks sc_sam_marks_from_seeds (const guint8 *seeds, int seeds_width, int seeds_height,
                                    int width, int height);
ScSamMarks sc_sam_marks_from_click (float x, float y);
void sc_sam_marks_clear (ScSamMarks *marks);

static inline int
sc_sam_marks_count (const ScSamMarks *marks)
{
  return (int) marks->marks->len;
}

ScSamPoint sc_sam_marks_point (const ScSamMarks *marks, int number);

/* At most `most` object points: the middle of each stroke, and then whatever is far from those. */
ScSamPoints sc_sam_marks_spread (const ScSamMarks *marks, int most);
/* 0 if the logits agree with every mark, and about 1 for each stroke that they wholly contradict.
 */
float sc_sam_marks_disagreement (const ScSamMarks *marks, const float *logits);
/* Adds the worst point of each of the `most` worst stretches of stroke that the logits contradict.
 * Returns how many. */
int sc_sam_marks_add_corrections (const ScSamMarks *marks, const float *logits, int most,
                                  ScSamPoints *points);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScSamMarks, sc_sam_marks_clear)
