/* Find Similar in a session: corrections, undo and pages. */

#include "app/count/counter.h"
#include "app/document/classes.h"
#include "app/document/pages.h"
#include "app/document/search.h"
#include "app/formats/project/project.h"
#include "app/workspace/counting.h"
#include "app/workspace/objects.h"
#include "app/workspace/tool.h"
#include "tests/support/cells.h"
#include "tests/support/support.h"

#define COLUMNS 5
#define ROWS 4
#define BRIGHT (COLUMNS * ROWS - 1)

static ScSession *
open_counting (ScDevice *device)
{
  g_autoptr (ScDocument) document = sc_test_cells_document (COLUMNS, ROWS);
  ScSession *session = sc_test_open_session (device, document);

  sc_counting_follow (session);
  sc_session_open (session, document);
  sc_test_settle_count (session);
  return session;
}

static int
count (ScSession *session)
{
  const ScResult *result = sc_test_settle_count (session);

  return result->labels != NULL ? (int) result->labels->items->len : 0;
}

static int
id_at (ScSession *session, ScDab dab)
{
  return sc_labels_find (sc_test_settle_count (session)->labels, dab.x, dab.y);
}

static ScDab
beside (ScDab dab, int dx, int dy)
{
  return (ScDab){ dab.x + dx, dab.y + dy, 1 };
}

static void
use_tool (ScSession *session, ScToolKind kind, ScPress press, ScDab from, ScDab to)
{
  ScTool tool = { session, kind, .slack = 2 };
  guint revision = sc_session_get_document (session)->revision;

  sc_tool_press (&tool, from, press);
  sc_tool_move (&tool, to);
  sc_tool_lift (&tool);
  if (sc_session_get_document (session)->revision == revision)
    g_assert_true (sc_test_await_edit (session));
  sc_test_settle_count (session);
}

static void
test_corrections_survive_the_sliders (ScDevice *device)
{
  g_autoptr (ScTestSession) session = open_counting (device);
  ScDab faint = sc_test_cell (0, 1), removed = sc_test_cell (1, 1), split = sc_test_cell (2, 2),
        named = sc_test_cell (4, 0);

  g_assert_cmpint (count (session), ==, BRIGHT);
  use_tool (session, SC_TOOL_SELECT, SC_PRESS_PLAIN, faint, faint);
  use_tool (session, SC_TOOL_SELECT, SC_PRESS_OTHER_LABEL, removed, removed);
  use_tool (session, SC_TOOL_SELECT, SC_PRESS_OTHER_LABEL, beside (split, 0, -13),
            beside (split, 0, 13));
  use_tool (session, SC_TOOL_SELECT, SC_PRESS_PLAIN, sc_test_cell (0, 3), sc_test_cell (1, 3));
  sc_objects_rename (session, id_at (session, named), "odd");

  for (int step = 0; step < 4; step++)
    {
      sc_session_set_param (session, SC_PARAM_SENSITIVITY, (double[]){ 0.5, 0.85, 0.3, 0.6 }[step]);
      sc_session_set_param (session, SC_PARAM_SPLITTING, step / 4.0);
      g_assert_cmpint (count (session), ==, BRIGHT);
      g_assert_cmpfloat_with_epsilon (
          (double) sc_labels_get_region (sc_test_settle_count (session)->labels,
                                         id_at (session, faint))
              ->area,
          G_PI * SC_TEST_CELL_RADIUS * SC_TEST_CELL_RADIUS, 50);
      g_assert_cmpint (id_at (session, removed), ==, 0);
      g_assert_cmpint (id_at (session, beside (split, -4, 0)), !=,
                       id_at (session, beside (split, 4, 0)));
      g_assert_cmpint (id_at (session, sc_test_cell (0, 3)), ==,
                       id_at (session, sc_test_cell (1, 3)));

      int id = id_at (session, named);
      g_assert_cmpstr (sc_document_find_object (sc_session_get_document (session), id)->name, ==,
                       "odd");
    }
  g_assert_cmpuint (sc_test_settle_count (session)->solves, ==, 0);
}

static void
test_a_drag_is_one_step (ScDevice *device)
{
  g_autoptr (ScTestSession) session = open_counting (device);
  g_autoptr (ScLabels) before = sc_labels_ref (sc_test_settle_count (session)->labels);

  sc_session_begin_gesture (session);
  for (int step = 1; step <= 8; step++)
    {
      sc_session_set_param (session, SC_PARAM_SENSITIVITY, 0.5 + step * 0.04);
      if (step % 3 == 0)
        sc_test_settle_count (session);
    }
  sc_session_end_gesture (session);
  g_assert_cmpint (count (session), ==, BRIGHT + 1);

  sc_session_travel (session, -1);
  g_assert_true (sc_labels_equal (sc_test_settle_count (session)->labels, before));
  g_assert_false (sc_session_can_travel (session, -1));
  sc_session_travel (session, 1);
  g_assert_cmpint (count (session), ==, BRIGHT + 1);
}

static void
test_brushes_mark_examples (ScDevice *device)
{
  g_autoptr (ScTestSession) session = open_counting (device);
  ScDab wide = sc_test_cell (1, 0), faint = sc_test_cell (0, 1);

  sc_session_select (session, 1);
  wide.diameter = 3 * SC_TEST_CELL_PITCH;
  use_tool (session, SC_TOOL_ERASER, SC_PRESS_PLAIN, wide, wide);
  g_assert_cmpint (count (session), ==, 0);
  use_tool (session, SC_TOOL_OBJECT, SC_PRESS_PLAIN, faint, beside (faint, 2, 0));
  g_assert_cmpint (count (session), ==, BRIGHT + 1);
  g_assert_nonnull (sc_test_settle_count (session)->scene.seeds);

  sc_session_set_param (session, SC_PARAM_FIND, FALSE);
  g_assert_cmpint (count (session), ==, 1);
  sc_session_set_param (session, SC_PARAM_FIND, TRUE);
  g_assert_cmpint (count (session), ==, BRIGHT + 1);
  sc_counting_keep_finds (session);
  g_assert_cmpint (count (session), ==, BRIGHT + 1);
  g_assert_false (sc_document_is_counting (sc_session_get_document (session)));
}

static void
turn (ScDocument **document, ScImage *image)
{
  g_autoptr (ScDocument) last = *document;

  *document = sc_pages_turn (last, image, NULL);
  g_assert_true (sc_count_settle (document, NULL));
}

static void
test_each_page_keeps_its_work (void)
{
  g_autoptr (ScDocument) document = sc_test_cells_document (COLUMNS, ROWS),
                         smaller = sc_test_cells_document (3, 3);
  g_autoptr (ScImage) first = sc_image_ref (document->image);

  first->path = g_strdup ("/stack.tif");
  smaller->image->path = g_strdup (first->path);
  smaller->image->page = 2;
  g_assert_true (sc_count_settle (&document, NULL));
  sc_search_reject (document, (int[]){ 7 }, 1);
  sc_classes_assign (document, sc_document_edit_object (document, 9), "old");

  turn (&document, smaller->image);
  g_assert_cmpuint (document->objects->len, ==, 8);
  sc_classes_rename (document, "old", "new");

  g_autoptr (GBytes) file = sc_project_encode (document, NULL, NULL, NULL);
  g_autoptr (ScProject) project = sc_project_parse (file, NULL);
  project->document->image = sc_image_ref (smaller->image);
  g_assert_false (sc_search_is_due (project->document));
  turn (&project->document, first);
  g_assert_cmpuint (project->document->objects->len, ==, BRIGHT - 1);
  g_assert_cmpstr (sc_document_find_object (project->document, 9)->class_name, ==, "new");
  g_assert_nonnull (project->document->search.examples);

  g_autoptr (ScDocument) changed = sc_test_cells_document (4, 4);
  g_assert_null (sc_pages_turn (document, changed->image, NULL));
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/counting/corrections-survive-the-sliders",
                          test_corrections_survive_the_sliders);
  sc_test_add_on_devices ("/counting/a-drag-is-one-step", test_a_drag_is_one_step);
  sc_test_add_on_devices ("/counting/brushes-mark-examples", test_brushes_mark_examples);
  g_test_add_func ("/counting/each-page-keeps-its-work", test_each_page_keeps_its_work);
  return g_test_run ();
}
