#include "tests/support/cells.h"

#include "app/document/search.h"
#include "tests/support/support.h"

ScDab
sc_test_cell (int column, int row)
{
  return (ScDab){ (2 * column + 1) * SC_TEST_CELL_PITCH / 2, (2 * row + 1) * SC_TEST_CELL_PITCH / 2,
                  1 };
}

ScDocument *
sc_test_cells_document (int columns, int rows)
{
  int width = columns * SC_TEST_CELL_PITCH, height = rows * SC_TEST_CELL_PITCH;
  guint16 *samples = g_new (guint16, (gsize) width * height);
  g_autoptr (ScImage) image = sc_image_new (width, height, SC_SAMPLE_U16, 1, FALSE, samples);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  ScDocument *document = sc_document_new (image);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        int column = x / SC_TEST_CELL_PITCH, row = y / SC_TEST_CELL_PITCH;
        ScDab centre = sc_test_cell (column, row);
        double cover = CLAMP (SC_TEST_CELL_RADIUS + 0.5 - hypot (x - centre.x, y - centre.y), 0, 1);

        samples[sc_index (x, y, width)] =
            (guint16) (g_rand_int_range (rand, 4000, 6000)
                       + cover * (column == 0 && row == 1 ? 6000 : 30000));
      }
  for (int column = 0; column < 3; column++)
    sc_prompts_add_stroke (sc_test_edit_prompts (document), SC_SEED_OBJECT,
                           (ScDab[]){ sc_test_cell (column, 0) }, 1);
  sc_search_begin (document);
  return document;
}

const ScResult *
sc_test_settle_count (ScSession *session)
{
  while (sc_search_is_due (sc_session_get_document (session)))
    g_main_context_iteration (NULL, TRUE);
  return sc_test_settle (session);
}
