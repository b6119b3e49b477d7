/* Pictures that are no photos, with strokes of like colors on both sides. Their cuts run through
 * flat regions, which is the slow case of max-flow. */
#pragma once

#include "app/document/document.h"

typedef enum
{
  SC_EVERYDAY_WHITE,
  SC_EVERYDAY_SCREENSHOT,
  SC_EVERYDAY_LINE_ART,
  SC_N_EVERYDAY,
} ScEveryday;

const char *sc_everyday_name (ScEveryday which);
/* The picture has an aspect of 3 to 2. */
ScDocument *sc_test_everyday_document (ScEveryday which, int width);
