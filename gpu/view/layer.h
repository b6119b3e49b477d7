/* A pyramid of one of the view's inputs. */
#pragma once

#include "gpu/view/view-ops.h"

#define SC_LAYER_LEVELS 17

typedef struct
{
  guint64 key;                       /* identifies what the layer was made from */
  ScBuffer *levels[SC_LAYER_LEVELS]; /* the first may have been dropped */
  int width, height, channels;       /* of the first */
} ScLayer;

void sc_layer_clear (ScLayer *layer);

/* Returns TRUE, with the layer emptied, if the caller must store a new first level. */
gboolean sc_layer_empty_if_stale (ScLayer *layer, guint64 key, gboolean needs_first);
/* Takes over `first`. */
void sc_layer_store (ScLayer *layer, ScBuffer *first);
/* Frees three quarters of the layer, if a smaller level has been drawn. */
void sc_layer_drop_first (ScLayer *layer);

/* The pixels of the frame whose centres show `area` of the image. May be empty. */
ScRect sc_viewport_project (const ScViewport *viewport, ScRect area);

/* Stretches the layer over `area` of the image and draws it into a buffer of the frame's size. */
void sc_layer_draw (ScLayer *layer, ScRect area, const ScViewport *viewport, ScBuffer *to);
