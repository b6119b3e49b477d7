/* A synthetic micrograph for counting. */
#pragma once

#include "app/workspace/session.h"

#define SC_TEST_CELL_PITCH 40
#define SC_TEST_CELL_RADIUS 10

/* The centre of a nucleus of the grid. */
ScDab sc_test_cell (int column, int row);
/* 16 bits, with a grid of nuclei. The first of the second row is faint. Three are examples, and
 * Find Similar is on. */
ScDocument *sc_test_cells_document (int columns, int rows);

/* Runs the main loop until the finds and their result are final. */
const ScResult *sc_test_settle_count (ScSession *session);
