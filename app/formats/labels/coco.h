/* One image's objects as a COCO data set. */
#pragma once

#include "app/document/document.h"

/* Each label that has pixels becomes an annotation with its object's id, in run lengths. */
GBytes *sc_coco_encode (const ScDocument *document, const ScLabels *labels);
