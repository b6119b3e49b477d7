#pragma once

#include "gpu/cut/energy.h"

void sc_geodesic_cpu (ScDevice *device, const ScGeodesicJob *job);
