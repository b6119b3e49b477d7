#pragma once

#include "gpu/bm3d/bm3d-ops.h"

void sc_match_groups_cpu (ScDevice *device, const ScMatchJob *job);
void sc_filter_groups_cpu (ScDevice *device, const ScGroupFilterJob *job);
