#pragma once

#include "gpu/cut/energy.h"

void sc_features_cpu (ScDevice *device, const ScFeaturesJob *job);
void sc_measure_features_cpu (ScDevice *device, const ScMeasureJob *job);
void sc_capacities_cpu (ScDevice *device, const ScCapacitiesJob *job);
