#include "app/workspace/tool.h"
#include "tests/support/support.h"

static ScSession *
open_session (void)
{
  ScSession *session = sc_session_new (SC_DEVICE_CPU);
  g_autoptr (ScDocument) document = sc_test_disc_document (64, 48);

  sc_session_open (session, document);
  return session;
}

static void
drag (ScTool *tool, int x0, int y0, int x1, int y1)
{
  sc_tool_press (tool, (ScDab){ x0, y0, 3 }, SC_PRESS_PLAIN);
  sc_tool_move (tool, (ScDab){ x1, y1, 3 });
}

/* The first finger of a pinch has put the tool down, and goes on moving. */
static void
test_pinch_leaves_nothing (void)
{
  for (ScToolKind kind = SC_TOOL_OBJECT; kind <= SC_TOOL_BOX; kind++)
    for (int moved = 0; moved <= 9; moved += 9)
      for (int n_earlier = 0; n_earlier <= 1; n_earlier++)
        {
          g_autoptr (ScSession) session = open_session ();
          ScTool tool = { session, kind };

          sc_session_set_param (session, SC_PARAM_SMOOTHNESS, 2);
          if (n_earlier > 0)
            drag (&tool, 5, 5, 50, 40);
          sc_tool_lift (&tool);

          const ScDocument *before = sc_session_get_document (session);

          drag (&tool, 10, 10, 10 + moved, 10 + moved);
          sc_tool_cancel (&tool);
          sc_tool_move (&tool, (ScDab){ 30, 30, 3 });
          sc_tool_lift (&tool);
          g_assert_true (sc_session_get_document (session) == before);
        }
}

static ScSeed
label_at (const ScPrompts *prompts, int x, int y)
{
  g_auto (ScMarks) marks = sc_prompts_paint (prompts, (ScRect){ 0, 0, 64, 48 });

  return sc_region_contains (marks.object, x, y)       ? SC_SEED_OBJECT
         : sc_region_contains (marks.background, x, y) ? SC_SEED_BACKGROUND
                                                       : SC_SEED_NONE;
}

static void
draw (ScSession *session, ScToolKind kind, int x0, int y0, int x1, int y1)
{
  ScTool tool = { session, kind };

  drag (&tool, x0, y0, x1, y1);
  sc_tool_lift (&tool);
}

static void
test_edge_strokes (void)
{
  g_autoptr (ScSession) session = open_session ();
  const ScDocument *before = sc_session_get_document (session);

  draw (session, SC_TOOL_REFINE, 10, 10, 50, 10);
  draw (session, SC_TOOL_KEEP_HARD, 20, 5, 20, 15);
  draw (session, SC_TOOL_EDGE_ERASER, 40, 5, 40, 15);

  const ScDocument *after = sc_session_get_document (session);
  g_assert_cmpint (label_at (after->edge_marks, 30, 10), ==, SC_SEED_OBJECT);
  g_assert_cmpint (label_at (after->edge_marks, 20, 10), ==, SC_SEED_BACKGROUND);
  g_assert_cmpint (label_at (after->edge_marks, 40, 10), ==, SC_SEED_NONE);
  g_assert_true (sc_document_get_brushed (after) == sc_document_get_brushed (before));

  sc_session_clear_edge_marks (session);
  g_assert_null (sc_session_get_document (session)->edge_marks);
  sc_session_travel (session, -4);
  g_assert_true (sc_session_get_document (session) == before);
}

static void
count_refusal (int *count)
{
  ++*count;
}

static void
test_edge_strokes_need_a_cut (void)
{
  g_autoptr (ScSession) session = sc_session_new (SC_DEVICE_CPU);
  g_autoptr (ScImage) image = sc_test_disc_image (64, 48);
  g_autoptr (ScDocument) blank = sc_document_new (image);
  int refusals = 0;

  sc_session_open (session, blank);
  g_signal_connect_swapped (session, "refused", G_CALLBACK (count_refusal), &refusals);
  draw (session, SC_TOOL_REFINE, 10, 10, 50, 10);
  g_assert_cmpint (refusals, ==, 1);
  g_assert_false (sc_session_can_travel (session, -1));
}

static void
test_straight_strokes (void)
{
  static const ScToolKind brushes[] = { SC_TOOL_OBJECT, SC_TOOL_BACKGROUND, SC_TOOL_ERASER,
                                        SC_TOOL_REFINE, SC_TOOL_KEEP_HARD,  SC_TOOL_EDGE_ERASER };

  for (gsize i = 0; i < G_N_ELEMENTS (brushes); i++)
    {
      g_autoptr (ScSession) session = open_session ();
      ScTool tool = { session, brushes[i] };
      gboolean on_edge = sc_tool_marks_edge (tool.kind);

      draw (session, on_edge ? SC_TOOL_REFINE : SC_TOOL_OBJECT, 2, 2, 10, 12);

      const ScDocument *before = sc_session_get_document (session);
      sc_tool_press_from_last (&tool, (ScDab){ 50, 40, 5 }, SC_PRESS_ADD);
      sc_tool_lift (&tool);

      const ScDocument *after = sc_session_get_document (session);
      const ScStroke *stroke =
          (on_edge ? after->edge_marks : sc_document_get_brushed (after))->strokes;
      const ScDab ends[] = { { 10, 12, 5 }, { 50, 40, 5 } };
      g_assert_cmpmem (stroke->dabs, stroke->n_dabs * sizeof (ScDab), ends, sizeof ends);
      sc_session_travel (session, -1);
      g_assert_true (sc_session_get_document (session) == before);
    }
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/tool/pinch-leaves-nothing", test_pinch_leaves_nothing);
  g_test_add_func ("/tool/edge-strokes", test_edge_strokes);
  g_test_add_func ("/tool/edge-strokes-need-a-cut", test_edge_strokes_need_a_cut);
  g_test_add_func ("/tool/straight-strokes", test_straight_strokes);
  return g_test_run ();
}
