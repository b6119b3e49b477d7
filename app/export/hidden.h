#pragma once

#include "app/document/image.h"

/* Gives each fully transparent pixel the colors of the nearest solid one. What was there cannot be
 * brought back, and a program that scales without regard to alpha draws no fringe. */
gboolean sc_image_replace_hidden (ScImage *unshared, GError **error);
