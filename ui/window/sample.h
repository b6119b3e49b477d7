/* The built-in photo. */

#pragma once

#include "app/document/document.h"

GBytes *sc_sample_get_photo (void);
/* Puts strokes in place, in a new document of that photo. */
void sc_sample_mark (ScDocument *document);
