#pragma once

#include "gpu/net/net-ops.h"

void sc_cpu_attention (ScDevice *device, const ScAttentionJob *job);
