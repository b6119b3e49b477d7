#pragma once

#include "gpu/bm3d/bm3d-ops.h"

/* Fills in the tables of a pass at one scale, and the units that suit its sums. */
void sc_group_tables_init (ScGroupTables *tables, float units[3], const ScNoiseProfile *noise,
                           int scale, gboolean has_pilot);
