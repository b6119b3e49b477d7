/* Graphs in host memory, for testing and timing the solvers. */
#pragma once

#include "gpu/cut/graph.h"

typedef struct
{
  int width, height;
  int32_t *terminal;
  ScEdges *capacity;
  gboolean mostly_object;
} ScTestGraph;

typedef struct
{
  int64_t value;
  guint8 *mask;
  double seconds;
} ScTestCut;

/* A graph on a device, with the job that solves it. */
typedef struct
{
  ScBuffer *terminal, *capacity, *flow, *mask;
  ScMaxflowJob job;
} ScTestUpload;

typedef enum
{
  SC_HARD_FLAT,
  SC_HARD_SPIRAL,
  SC_HARD_CORRIDORS,
  SC_HARD_NOISE,
  SC_HARD_STIFF, /* colour alone, under very strong edges */
  SC_N_HARD_CASES,
} ScHardCase;

/* Small limits give many ties and zero edges. */
ScTestGraph *sc_test_graph_random (GRand *rand, int width, int height, int max_terminal,
                                   int max_capacity);
ScTestGraph *sc_test_graph_hard (ScHardCase which, int side);
const char *sc_hard_case_name (ScHardCase which);
ScTestGraph *sc_test_graph_download (const ScGraph *source);
void sc_test_graph_free (ScTestGraph *graph);

/* With `flow`, or with none for NULL. */
ScTestUpload sc_test_graph_upload (const ScTestGraph *graph, ScDevice *device, ScBuffer *flow);
void sc_test_upload_clear (ScTestUpload *upload);

ScTestCut sc_test_graph_solve_by_oracle (const ScTestGraph *graph);
/* Starts from `flow`, or from nothing for NULL. The mask is NULL if the solve was cancelled. */
ScTestCut sc_test_graph_solve (const ScTestGraph *graph, ScDevice *device, ScBuffer *flow,
                               const ScWatch *watch);
gboolean sc_test_cuts_equal (const ScTestGraph *graph, const ScTestCut *one,
                             const ScTestCut *other);

static inline void
sc_test_cut_clear (ScTestCut *cut)
{
  g_free (cut->mask);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScTestGraph, sc_test_graph_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScTestUpload, sc_test_upload_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScTestCut, sc_test_cut_clear)
