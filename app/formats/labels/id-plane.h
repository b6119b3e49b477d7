/* Tells a plane of object ids from the grey levels of a soft or compressed mask. */
#pragma once

#include "app/document/regroup.h"

/* Returns NULL unless the values are ids. A 255 above all others is void, and its pixels are left
 * to the nearest objects' cuts. */
ScMaskImport *sc_id_plane_read (uint16_t *values, int width, int height);
