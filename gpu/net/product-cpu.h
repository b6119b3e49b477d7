/* Matrix products on the CPU, from oneDNN. */
#pragma once

#include "gpu/net/net-ops.h"

typedef enum
{
  SC_PRODUCT_LEFT_TRANSPOSED = 1 << 0,
  SC_PRODUCT_RIGHT_TRANSPOSED = 1 << 1,
  SC_PRODUCT_ADDS = 1 << 2, /* to what `to` holds */
} ScProductFlags;

/* to = left right, on the calling thread alone. Clears *ok if oneDNN fails. */
void sc_cpu_product (ScMatrix left, ScMatrix right, ScMatrix to, ScProductFlags flags,
                     gboolean *ok);
/* Fails the device unless its threads' products were `ok`. */
void sc_cpu_check_products (ScDevice *device, gboolean ok);

SC_INLINE float *
sc_cpu_row (const ScMatrix *matrix, int row)
{
  return (float *) matrix->data + sc_index (0, row, matrix->stride);
}

SC_INLINE ScMatrix
sc_cpu_matrix (float *data, int rows, int columns, int stride)
{
  return (ScMatrix){ data, rows, columns, stride, SC_TENSOR_F32 };
}
