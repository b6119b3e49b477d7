/* Between regions on the host and planes on a device. Only spans or bits cross the bus. */
#pragma once

#include "gpu/core/buffer.h"
#include "gpu/labels/labels.h"

/* A plane of bytes that has each coat's id in its region, and 0 elsewhere. Coats do not overlap. */
ScBuffer *sc_raster_paint (ScDevice *device, int width, int height, const ScLabel *coats,
                           int count);
/* 255 in the regions of all labels, or only in that of `id` if that is not 0. */
ScBuffer *sc_raster_paint_mask (ScDevice *device, const ScLabels *labels, int id);
/* A plane of uint16_t. */
ScBuffer *sc_raster_paint_ids (ScDevice *device, const ScLabels *labels);

/* The pixels of a mask that are not 0. */
ScRegion *sc_raster_trace (ScDevice *device, const ScBuffer *mask);

/* Adds every id but one to a mask, which may be a reduced one. */
ScBuffer *sc_raster_unite (const ScBuffer *mask, const ScBuffer *ids, int left_out);
