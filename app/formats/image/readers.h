/* The formats that need more than libvips gives, one file each. */

#pragma once

#include "app/formats/image/reading.h"

ScReader sc_read_heif;
ScReader sc_read_jpeg;
ScReader sc_read_jxl;
ScReader sc_read_png;
ScReader sc_read_tiff;
