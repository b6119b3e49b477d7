/* Composes what the canvas shows, at the canvas's own pixel size.
 *
 * Each input becomes a layer: a pyramid of 8-bit levels, built when first needed and kept until
 * the input changes or a frame does without it. A frame then costs the same whatever the image's
 * size. */
#pragma once

#include "gpu/view/scene.h"

G_BEGIN_DECLS

typedef struct ScView ScView;

/* `device` shares its memory with the scenes' buffers. */
ScView *sc_view_new (ScDevice *device);
void sc_view_free (ScView *view);

/* Returns premultiplied RGBA8, top row first, and transparent round the image. */
ScBuffer *sc_view_compose (ScView *view, const ScScene *scene, const ScViewSettings *settings);

G_END_DECLS
