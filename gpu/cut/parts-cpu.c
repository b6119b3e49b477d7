/* A scan-line flood fill from the anchors. */
#include "gpu/core/cpu.h"
#include "gpu/cut/parts.h"

#define ANCHORED 128

typedef struct
{
  int y, left, end;
} Span;

/* Marks the run through (x, y), and notes it for spreading. Returns its end. */
static int
claim_run (const ScPartsJob *job, GArray *pending, int x, int y)
{
  uint8_t *row = job->mask + sc_index (0, y, job->width);
  uint8_t value = sc_parts_value (job);
  Span span = { y, x, x };

  while (span.left > 0 && row[span.left - 1] == value)
    span.left--;
  while (span.end < job->width && row[span.end] == value)
    span.end++;
  memset (row + span.left, ANCHORED, span.end - span.left);
  g_array_append_val (pending, span);
  return span.end;
}

static void
spread (const ScPartsJob *job, GArray *pending)
{
  int diagonal = job->side == SC_SEED_OBJECT;
  uint8_t value = sc_parts_value (job);

  while (pending->len > 0)
    {
      Span span = g_array_index (pending, Span, pending->len - 1);
      g_array_set_size (pending, pending->len - 1);

      int end = MIN (span.end + diagonal, job->width);
      for (int y = span.y - 1; y <= span.y + 1; y += 2)
        for (int x = MAX (span.left - diagonal, 0); x < end && y >= 0 && y < job->height; x++)
          if (job->mask[sc_index (x, y, job->width)] == value)
            x = claim_run (job, pending, x, y);
    }
}

SC_INLINE void
settle_at (const ScPartsJob *job, int x, int y)
{
  uint8_t *pixel = &job->mask[sc_index (x, y, job->width)];

  *pixel = *pixel == ANCHORED ? sc_parts_value (job) : (uint8_t) ~sc_parts_value (job);
}

SC_CPU_PER_PIXEL (settle, ScPartsJob, settle_at)

static void
flip_loose (ScDevice *device, const ScPartsJob *shared_job)
{
  if (sc_device_failed (device))
    return;

  const ScPartsJob job = *shared_job;
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (Span));
  for (int y = 0; y < job.height; y++)
    for (int x = 0; x < job.width; x++)
      if (job.mask[sc_index (x, y, job.width)] == sc_parts_value (&job)
          && sc_parts_is_anchor (&job, x, y))
        {
          claim_run (shared_job, pending, x, y);
          spread (shared_job, pending);
        }
  settle (device, shared_job);
}

const ScPartsOps sc_parts_ops_cpu = { flip_loose };
