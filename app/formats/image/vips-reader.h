/* Reads with the loader of libvips that the signature names. */

#pragma once

#include "app/formats/image/reading.h"

ScReader sc_read_with_vips;
