#include "gpu/core/cpu.h"
#include "gpu/labels/raster-ops.h"

SC_INLINE void
paint_byte_stripes (const ScPaintStripesJob *job, int first, int end)
{
  for (const ScStripe *stripe = job->stripes + first; stripe < job->stripes + end; stripe++)
    memset ((uint8_t *) job->plane + sc_index (stripe->left, stripe->y, job->width), stripe->value,
            stripe->end - stripe->left);
}

SC_INLINE void
paint_id_stripes (const ScPaintStripesJob *job, int first, int end)
{
  for (int i = first; i < end; i++)
    {
      ScStripe stripe = job->stripes[i];
      uint16_t *row = (uint16_t *) job->plane + sc_index (0, stripe.y, job->width);

      for (int x = stripe.left; x < stripe.end; x++)
        row[x] = stripe.value;
    }
}

SC_CPU_PER_RUN (paint_bytes, ScPaintStripesJob, paint_byte_stripes)
SC_CPU_PER_RUN (paint_ids, ScPaintStripesJob, paint_id_stripes)
SC_CPU_PER_PIXEL (pack_bits, ScPackBitsJob, sc_pack_bits_at)
SC_CPU_PER_RUN (trace_rows, ScTraceRowsJob, sc_trace_rows)
SC_CPU_PER_PIXEL (unite, ScUniteJob, sc_unite_at)

const ScRasterOps sc_raster_ops_cpu = {
  .paint_bytes = paint_bytes,
  .paint_ids = paint_ids,
  .pack_bits = pack_bits,
  .trace_rows = trace_rows,
  .unite = unite,
};
