/* Copies frames from CUDA memory into a GL texture without leaving the GPU.
 * Every call needs the texture's GL context to be current. */
#pragma once

#include "gpu/core/buffer.h"

G_BEGIN_DECLS

typedef struct ScInterop ScInterop;

/* `texture` is a GL_RGBA8 GL_TEXTURE_2D. This fails where GL runs on another GPU or in software,
 * which says nothing against CUDA itself. */
ScInterop *sc_interop_new (const ScDevice *device, unsigned texture, GError **error);
void sc_interop_free (ScInterop *interop);

/* Queues the copy. Later GL commands see the frame, which must be complete and fit the texture. */
gboolean sc_interop_copy (ScInterop *interop, ScBuffer *frame, GError **error);

G_END_DECLS
