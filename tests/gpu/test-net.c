/* Each operation against a plain loop in double precision, at sizes that fit no tile. */
#include "gpu/net/half.h"
#include "gpu/net/net.h"
#include "tests/support/support.h"

/* A matrix with a copy on the host. */
typedef struct
{
  ScMatrix matrix;
  float *values;
} Mirror;

typedef struct
{
  ScNet *net;
  GRand *rand;
  GPtrArray *memory;
} Fixture;

static Fixture
fixture_new (ScDevice *device)
{
  return (Fixture){ sc_net_new (device), g_rand_new_with_seed (1),
                    g_ptr_array_new_with_free_func (g_free) };
}

static void
fixture_clear (Fixture *fixture)
{
  g_assert_true (sc_net_finish (fixture->net));
  sc_net_free (fixture->net);
  g_rand_free (fixture->rand);
  g_ptr_array_unref (fixture->memory);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fixture, fixture_clear)

/* The values are exact in half precision, and the rows are not packed. */
static Mirror
random_matrix (Fixture *fixture, int rows, int columns, double range)
{
  ScMatrix wider = sc_net_matrix (fixture->net, rows, columns + SC_NET_ALIGNMENT);
  Mirror mirror = { sc_matrix_columns (wider, SC_NET_ALIGNMENT, columns),
                    g_new0 (float, (gsize) rows *columns) };

  g_ptr_array_add (fixture->memory, mirror.values);
  for (int i = 0; i < rows * columns; i++)
    mirror.values[i] = sc_half_to_float (
        sc_half_from_float ((float) g_rand_double_range (fixture->rand, -range, range)));
  sc_net_write (fixture->net, mirror.matrix, mirror.values, SC_TENSOR_F32);
  return mirror;
}

static double
at (const Mirror *mirror, int row, int column)
{
  return mirror->values[sc_index (column, row, mirror->matrix.columns)];
}

static void
fetch (Fixture *fixture, Mirror *mirror)
{
  sc_net_read (fixture->net, mirror->matrix, NULL, mirror->values, SC_TENSOR_F32);
}

static void
assert_close (const Mirror *mirror, int row, int column, double expected)
{
  double tolerance = mirror->matrix.type == SC_TENSOR_F16 ? 2e-3 : 2e-5;

  g_assert_cmpfloat_with_epsilon (at (mirror, row, column), expected,
                                  tolerance * (1.0 + fabs (expected)));
}

static double
activate (double x, ScActivation activation)
{
  return activation == SC_ACTIVATION_GELU   ? 0.5 * x * erfc (-x / G_SQRT2)
         : activation == SC_ACTIVATION_RELU ? MAX (x, 0.0)
                                            : x;
}

static void
test_half (void)
{
  for (ScHalf half = 0; half < 0x7bff; half++)
    {
      float value = sc_half_to_float (half), next = sc_half_to_float (half + 1);
      float middle = 0.5f * (value + next);

      g_assert_cmpfloat (value, ==,
                         half < 1024 ? ldexp (half, -24)
                                     : ldexp (1024 + half % 1024, half / 1024 - 25));
      g_assert_cmpint (sc_half_from_float (value), ==, half);
      g_assert_cmpfloat (sc_half_to_float (sc_half_from_float (-value)), ==, -value);
      g_assert_cmpint (sc_half_from_float (middle), ==, half + half % 2);
      g_assert_cmpint (sc_half_from_float (nextafterf (middle, next)), ==, half + 1);
    }
  g_assert_cmpfloat (sc_half_to_float (sc_half_from_float (1e9f)), ==, SC_HALF_MAX);
}

typedef enum
{
  ADD_NOTHING,
  ADD_BIAS,
  ADD_BIAS_AND_MATRIX,
  ADD_BIAS_AND_RESULT,
} Addition;

static void
check_linear (ScDevice *device, const int size[3], Addition addition, ScActivation activation)
{
  g_auto (Fixture) fixture = fixture_new (device);
  int rows = size[0], inputs = size[1], outputs = size[2];
  Mirror from = random_matrix (&fixture, rows, inputs, 1.0);
  Mirror weight = random_matrix (&fixture, outputs, inputs, 0.5);
  Mirror bias = random_matrix (&fixture, 1, outputs, addition >= ADD_BIAS);
  Mirror addend = random_matrix (&fixture, rows, outputs, addition >= ADD_BIAS_AND_MATRIX);
  Mirror to = random_matrix (&fixture, rows, outputs, 9.0);
  ScLinearJob job = { from.matrix, to.matrix, { weight.matrix }, .activation = activation };

  if (addition >= ADD_BIAS)
    job.layer.bias = bias.matrix;
  if (addition >= ADD_BIAS_AND_MATRIX)
    job.addend = addend.matrix;
  if (addition == ADD_BIAS_AND_RESULT)
    job.to = to.matrix = addend.matrix;
  sc_net_linear (fixture.net, &job);
  fetch (&fixture, &to);

  for (int row = 0; row < rows; row++)
    for (int output = 0; output < outputs; output++)
      {
        double sum = at (&bias, 0, output) + at (&addend, row, output);

        for (int input = 0; input < inputs; input++)
          sum += at (&from, row, input) * at (&weight, output, input);
        assert_close (&to, row, output, activate (sum, activation));
      }
}

static void
test_linear (ScDevice *device)
{
  const int sizes[][3] = { { 1, 8, 8 }, { 7, 152, 40 }, { 261, 24, 392 } };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    for (Addition addition = ADD_NOTHING; addition <= ADD_BIAS_AND_RESULT; addition++)
      for (int activation = SC_ACTIVATION_NONE; activation <= SC_ACTIVATION_GELU; activation++)
        check_linear (device, sizes[i], addition, activation);
}

static void
check_normalize (ScDevice *device, int rows, int columns, ScActivation activation)
{
  g_auto (Fixture) fixture = fixture_new (device);
  Mirror from = random_matrix (&fixture, rows, columns, 30.0);
  Mirror gain = random_matrix (&fixture, 1, columns, 2.0);
  Mirror bias = random_matrix (&fixture, 1, columns, 1.0);
  Mirror shift = random_matrix (&fixture, rows, columns, 1.0);
  Mirror to = random_matrix (&fixture, rows, columns, 9.0);
  Mirror shifted = random_matrix (&fixture, rows, columns, 9.0);
  const float epsilon = 0.5f;

  sc_net_normalize (fixture.net, &(ScNormalizeJob){ from.matrix,
                                                    to.matrix,
                                                    { gain.matrix, bias.matrix },
                                                    epsilon,
                                                    activation,
                                                    shift.matrix,
                                                    shifted.matrix });
  fetch (&fixture, &to);
  fetch (&fixture, &shifted);

  for (int row = 0; row < rows; row++)
    {
      double mean = 0.0, variance = epsilon;

      for (int c = 0; c < columns; c++)
        mean += at (&from, row, c) / columns;
      for (int c = 0; c < columns; c++)
        variance += pow (at (&from, row, c) - mean, 2.0) / columns;
      for (int c = 0; c < columns; c++)
        {
          double normal = (at (&from, row, c) - mean) / sqrt (variance);
          double expected = activate (normal * at (&gain, 0, c) + at (&bias, 0, c), activation);

          assert_close (&to, row, c, expected);
          assert_close (&shifted, row, c, expected + at (&shift, row, c));
        }
    }
}

static void
test_normalize (ScDevice *device)
{
  check_normalize (device, 1, 4, SC_ACTIVATION_GELU);
  check_normalize (device, 13, 102, SC_ACTIVATION_NONE);
  check_normalize (device, 67, 768, SC_ACTIVATION_GELU);
}

static void
check_attention (ScDevice *device, ScWindows asking, ScWindows asked, int heads, int depth)
{
  g_auto (Fixture) fixture = fixture_new (device);
  int width = heads * depth, overhang = asked.width * asked.height;
  Mirror queries = random_matrix (&fixture, asking.width * asking.height, width, 3.0);
  Mirror keys = random_matrix (&fixture, overhang + 1, width, 3.0);
  Mirror values = random_matrix (&fixture, overhang + 1, width, 1.0);
  Mirror to = random_matrix (&fixture, queries.matrix.rows, width, 9.0);

  sc_net_attention (fixture.net,
                    &(ScAttentionJob){ queries.matrix, keys.matrix, values.matrix, to.matrix,
                                       asking, asked, sc_matrix_rows (keys.matrix, overhang, 1),
                                       sc_matrix_rows (values.matrix, overhang, 1), heads });
  fetch (&fixture, &to);

  for (int i = 0; i < queries.matrix.rows * heads; i++)
    {
      int query = i / heads, first = i % heads * depth;
      int left = query % asking.width / asking.window_width * asked.window_width;
      int top = query / asking.width / asking.window_height * asked.window_height;
      double total = 0.0, mixed[96] = { 0.0 };

      for (int y = top; y < top + asked.window_height; y++)
        for (int x = left; x < left + asked.window_width; x++)
          {
            int key = sc_inside (x, y, asked.width, asked.height) ? y * asked.width + x : overhang;
            double score = 0.0;

            for (int c = first; c < first + depth; c++)
              score += at (&queries, query, c) * at (&keys, key, c);

            double weight = exp (score / sqrt (depth));
            total += weight;
            for (int c = 0; c < depth; c++)
              mixed[c] += weight * at (&values, key, first + c);
          }
      for (int c = 0; c < depth; c++)
        assert_close (&to, query, first + c, mixed[c] / total);
    }
}

static void
test_attention (ScDevice *device)
{
  check_attention (device, sc_one_window (1), sc_one_window (1), 1, 32);
  check_attention (device, sc_one_window (9), sc_one_window (601), 3, 16);
  check_attention (device, sc_one_window (301), sc_one_window (7), 2, 32);
  check_attention (device, (ScWindows){ 19, 11, 9, 9 }, (ScWindows){ 19, 11, 9, 9 }, 2, 96);
  check_attention (device, (ScWindows){ 5, 4, 2, 3 }, (ScWindows){ 10, 8, 4, 6 }, 1, 96);
}

static void
test_pool_and_copy (ScDevice *device)
{
  g_auto (Fixture) fixture = fixture_new (device);
  const int order[] = { 59, 0, 7, 7, 31 }, columns = 13;
  Mirror from = random_matrix (&fixture, 10 * 6, columns, 100.0);
  Mirror pooled = random_matrix (&fixture, 5 * 3, columns, 1.0);
  Mirror picked = random_matrix (&fixture, G_N_ELEMENTS (order), columns, 1.0);

  sc_net_max_pool (fixture.net, from.matrix, 10, pooled.matrix);
  sc_net_copy (fixture.net, from.matrix, sc_net_order (fixture.net, picked.matrix.rows, order),
               picked.matrix);
  fetch (&fixture, &pooled);
  fetch (&fixture, &picked);
  for (int c = 0; c < columns; c++)
    {
      for (int row = 0; row < pooled.matrix.rows; row++)
        {
          int corner = row / 5 * 20 + row % 5 * 2;

          g_assert_cmpfloat (at (&pooled, row, c), ==,
                             fmax (fmax (at (&from, corner, c), at (&from, corner + 1, c)),
                                   fmax (at (&from, corner + 10, c), at (&from, corner + 11, c))));
        }
      for (int row = 0; row < picked.matrix.rows; row++)
        g_assert_cmpfloat (at (&picked, row, c), ==, at (&from, order[row], c));
    }
}

static void
test_unfold (ScDevice *device)
{
  g_auto (Fixture) fixture = fixture_new (device);
  const int side = 10, across = 5, patch = 3;
  g_autoptr (ScBuffer) planes =
      sc_test_random_planes (fixture.net->device, fixture.rand, side, side, 3);
  g_autofree float *pixels = sc_buffer_download (planes);
  Mirror to = random_matrix (&fixture, across * across, 32, 9.0);

  fixture.net->ops->unfold (fixture.net->device,
                            &(ScUnfoldJob){ planes->data, side, patch, 2, to.matrix });
  fetch (&fixture, &to);
  for (int row = 0; row < to.matrix.rows; row++)
    for (int c = 0; c < to.matrix.columns; c++)
      {
        int x = row % across * 2 + c % patch - 1, y = row / across * 2 + c / patch % patch - 1;
        int plane = c / (patch * patch);

        assert_close (&to, row, c,
                      plane < 3 && x >= 0 && y >= 0 ? pixels[(plane * side + y) * side + x] : 0.0);
      }
}

/* test-sam-reference compares the filter with PyTorch's. Here, a grey row becomes one pixel. */
static void
test_squash (ScDevice *device)
{
  const float greys[] = { 40.0f, 250.0f }, opacities[] = { 255.0f, 0.0f };
  g_autofree ScColor *nodes = g_new (ScColor, (gsize) SC_LATTICE_NODES);

  for (int i = 0; i < SC_LATTICE_NODES; i++)
    nodes[i] =
        (ScColor){ { 0.0f, 255.0f, 255.0f * (i % SC_LATTICE_SIDE) / (SC_LATTICE_SIDE - 1) } };

  g_autoptr (ScBuffer) grey = sc_buffer_new_from_host (device, 2, 1, 1, SC_ELEMENT (float), greys);
  g_autoptr (ScBuffer) alpha =
      sc_buffer_new_from_host (device, 2, 1, 1, SC_ELEMENT (float), opacities);
  g_autoptr (ScBuffer) lattice =
      sc_buffer_new_from_host (device, SC_LATTICE_NODES, 1, 1, SC_ELEMENT (ScColor), nodes);
  g_autoptr (ScBuffer) to = sc_planes_new (device, 1, 1, 3);

  device->backend->net->squash (device, &(ScSquashJob){ 1,
                                                        1,
                                                        2,
                                                        1,
                                                        sc_planes_of (grey),
                                                        alpha->data,
                                                        lattice->data,
                                                        { { 4.0f, 0.0f, 0.0f } },
                                                        { { 2.0f, 1.0f, 1.0f } },
                                                        sc_planes_of (to) });

  /* Half of it is the backdrop, and the hidden pixel's colour counts for nothing. */
  g_autofree float *color = sc_buffer_download (to);
  g_assert_cmpfloat_with_epsilon (color[0], ((0.0 + 128.0) / 2.0 - 4.0) / 2.0, 1e-3);
  g_assert_cmpfloat_with_epsilon (color[1], (255.0 + 128.0) / 2.0, 1e-3);
  g_assert_cmpfloat_with_epsilon (color[2], (40.0 + 128.0) / 2.0, 1e-3);
}

/* build-aux/check-gpu also runs this with cuBLAS hidden. */
static void
test_stand_in (ScDevice *device)
{
  g_autoptr (GError) why_not = NULL;
  g_autoptr (ScNet) net = sc_net_new (device);

  if (sc_net_runs_on (device, &why_not))
    g_assert_true (net->device == device);
  else
    g_assert_true (sc_device_is_cpu (net->device));
  g_test_message ("%s", why_not != NULL ? why_not->message : "The device multiplies by itself");
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/net/half", test_half);
  sc_test_add_on_gpu ("/net/stand-in", test_stand_in);
  sc_test_add_on_devices ("/net/linear", test_linear);
  sc_test_add_on_devices ("/net/normalize", test_normalize);
  sc_test_add_on_devices ("/net/attention", test_attention);
  sc_test_add_on_devices ("/net/pool-and-copy", test_pool_and_copy);
  sc_test_add_on_devices ("/net/unfold", test_unfold);
  sc_test_add_on_devices ("/net/squash", test_squash);
  return g_test_run ();
}
