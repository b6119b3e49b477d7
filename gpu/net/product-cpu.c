#include "config.h"

#include "gpu/net/product-cpu.h"

#include <dnnl.h>
#include <glib/gi18n-lib.h>

/* From oneDNN's OpenMP, whose header only its own compiler has. */
void omp_set_num_threads (int threads);

void
sc_cpu_product (ScMatrix left, ScMatrix right, ScMatrix to, ScProductFlags flags, gboolean *ok)
{
  gboolean left_transposed = flags & SC_PRODUCT_LEFT_TRANSPOSED;

  /* The device's pool shares the tiles out, so the sums do not depend on the number of threads. */
  omp_set_num_threads (1);
  if (dnnl_sgemm (left_transposed ? 'T' : 'N', flags & SC_PRODUCT_RIGHT_TRANSPOSED ? 'T' : 'N',
                  to.rows, to.columns, left_transposed ? left.rows : left.columns, 1.0f, left.data,
                  left.stride, right.data, right.stride, flags & SC_PRODUCT_ADDS ? 1.0f : 0.0f,
                  to.data, to.stride)
      != dnnl_success)
    g_atomic_int_set (ok, FALSE);
}

void
sc_cpu_check_products (ScDevice *device, gboolean ok)
{
  if (!ok)
    sc_device_fail (device, SC_DEVICE_ERROR_FAILED, _ ("A matrix product failed on %s"),
                    device->info.name);
}
