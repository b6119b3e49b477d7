#include "gpu/net/net.h"

#include "gpu/net/half.h"

gboolean
sc_net_runs_on (const ScDevice *device, GError **why_not)
{
  const ScNetOps *ops = device->backend->net;

  return ops->is_usable == NULL || ops->is_usable (why_not);
}

ScNet *
sc_net_new (ScDevice *device)
{
  ScNet *net = g_new0 (ScNet, 1);

  net->asked_for = sc_device_ref (device);
  net->device =
      sc_net_runs_on (device, NULL) ? sc_device_ref (device) : device->backend->open_host ();
  net->ops = net->device->backend->net;
  net->buffers = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_buffer_unref);
  if (net->ops->open != NULL)
    net->library = net->ops->open (net->device);
  return net;
}

void
sc_net_free (ScNet *net)
{
  sc_device_finish (net->device, NULL);
  if (net->ops->close != NULL)
    net->ops->close (net->library);
  sc_buffer_unref (net->staging);
  sc_net_release (net, 0);
  g_ptr_array_unref (net->buffers);
  sc_device_unref (net->device);
  sc_device_unref (net->asked_for);
  g_free (net);
}

gboolean
sc_net_finish (ScNet *net)
{
  g_autoptr (GError) error = NULL;

  if (!sc_device_finish (net->device, &error))
    sc_device_fail (net->asked_for, error->code, "%s", error->message);
  return !sc_device_failed (net->asked_for);
}

static void *
keep (ScNet *net, ScBuffer *buffer)
{
  g_ptr_array_add (net->buffers, buffer);
  return buffer->data;
}

ScMatrix
sc_net_matrix (ScNet *net, int rows, int columns)
{
  ScElement element = net->ops->type == SC_TENSOR_F32 ? SC_ELEMENT (float) : SC_ELEMENT (ScHalf);

  return (ScMatrix){ keep (net, sc_buffer_new (net->device, columns, rows, 1, element)), rows,
                     columns, columns, net->ops->type };
}

ScMatrix
sc_net_constant (ScNet *net, int rows, int columns, const float *values)
{
  ScMatrix matrix = sc_net_matrix (net, rows, columns);

  sc_net_write (net, matrix, values, SC_TENSOR_F32);
  return matrix;
}

const int *
sc_net_order (ScNet *net, int count, const int *rows)
{
  return keep (net, sc_buffer_new_from_host (net->device, count, 1, 1, SC_ELEMENT (int), rows));
}

guint
sc_net_mark (const ScNet *net)
{
  return net->buffers->len;
}

/* A GPU keeps the memory for the next image, since getting it back would take as long as the
 * network does. */
void
sc_net_release (ScNet *net, guint mark)
{
  g_ptr_array_set_size (net->buffers, (int) mark);
  if (sc_device_is_cpu (net->device))
    sc_device_trim (net->device);
}

static gsize
packed_size (ScMatrix matrix)
{
  return sc_tensor_type_size (matrix.type) * matrix.rows * matrix.columns;
}

void
sc_net_clear (ScNet *net, ScMatrix matrix)
{
  sc_device_fill (net->device, matrix.data, 0, packed_size (matrix));
}

/* Where the device finds the host's values: in place, or in a buffer that a copy passes through. */
static ScMatrix
stage (ScNet *net, ScMatrix shape, const void *values, ScTensorType type)
{
  ScMatrix staged = { (void *) values, shape.rows, shape.columns, shape.columns, type };
  gsize size = packed_size (staged);

  if (sc_device_is_cpu (net->device))
    return staged;
  if (net->staging == NULL || net->staging->size < size)
    sc_buffer_take (&net->staging,
                    sc_buffer_new (net->device, (int) size, 1, 1, SC_ELEMENT (guint8)));
  staged.data = net->staging->data;
  return staged;
}

void
sc_net_write (ScNet *net, ScMatrix to, const void *values, ScTensorType type)
{
  ScMatrix staged = stage (net, to, values, type);

  if (staged.data != values)
    sc_device_upload (net->device, staged.data, values, packed_size (staged));
  sc_net_copy (net, staged, NULL, to);
}

void
sc_net_read (ScNet *net, ScMatrix from, const int *order, void *values, ScTensorType type)
{
  ScMatrix staged = stage (net, from, values, type);

  sc_net_copy (net, from, order, staged);
  if (staged.data != values)
    sc_device_download (net->device, values, staged.data, packed_size (staged));
}

void
sc_net_linear (ScNet *net, const ScLinearJob *job)
{
  g_return_if_fail (job->from.rows == job->to.rows);
  g_return_if_fail (job->from.columns == job->layer.weight.columns);
  g_return_if_fail (job->to.columns == job->layer.weight.rows);

  net->ops->linear (net->device, net->library, job);
}

void
sc_net_normalize (ScNet *net, const ScNormalizeJob *job)
{
  g_return_if_fail (job->from.columns == job->layer.weight.columns);

  net->ops->normalize (net->device, job);
}

void
sc_net_attention (ScNet *net, const ScAttentionJob *job)
{
  int depth = job->to.columns / job->heads;

  g_return_if_fail (depth == 16 || depth == 32 || depth == 96);

  net->ops->attention (net->device, job);
}

void
sc_net_max_pool (ScNet *net, ScMatrix from, int from_width, ScMatrix to)
{
  net->ops->max_pool (net->device, &(ScMaxPoolJob){ from, to, from_width });
}

void
sc_net_copy (ScNet *net, ScMatrix from, const int *order, ScMatrix to)
{
  net->ops->copy (net->device, &(ScCopyJob){ from, to, order });
}

static ScMatrix
part (ScMatrix matrix, ptrdiff_t first, int rows, int columns)
{
  /* A failed device has no memory. */
  if (matrix.data != NULL)
    matrix.data = (char *) matrix.data + first * sc_tensor_type_size (matrix.type);
  matrix.rows = rows;
  matrix.columns = columns;
  return matrix;
}

ScMatrix
sc_matrix_rows (ScMatrix matrix, int first, int count)
{
  g_warn_if_fail (first + count <= matrix.rows);

  return part (matrix, sc_index (0, first, matrix.stride), count, matrix.columns);
}

ScMatrix
sc_matrix_columns (ScMatrix matrix, int first, int count)
{
  g_warn_if_fail (first + count <= matrix.columns);

  return part (matrix, first, matrix.rows, count);
}

ScMatrix
sc_matrix_reshape (ScMatrix matrix, int rows, int columns)
{
  g_warn_if_fail (matrix.stride == matrix.columns);
  g_warn_if_fail (rows * columns <= matrix.rows * matrix.columns);

  return (ScMatrix){ matrix.data, rows, columns, columns, matrix.type };
}
