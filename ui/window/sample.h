#pragma once

#include "app/document/document.h"

/* The built-in photo, with strokes in place. */
ScDocument *sc_sample_load (GError **error);
