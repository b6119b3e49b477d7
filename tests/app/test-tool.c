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

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/tool/pinch-leaves-nothing", test_pinch_leaves_nothing);
  return g_test_run ();
}
