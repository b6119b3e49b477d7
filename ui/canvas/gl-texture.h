/* The GL texture that holds the current frame. Every call needs its context to be current. It
 * uses no shader, and so runs alike on desktop GL 3 and on GLES 3. */
#pragma once

#include "gpu/core/buffer.h"

typedef struct ScGlTexture ScGlTexture;

ScGlTexture *sc_gl_texture_new (void);
void sc_gl_texture_free (ScGlTexture *texture);

/* Both take RGBA8, top row first. */
void sc_gl_texture_upload (ScGlTexture *texture, int width, int height, const void *pixels);
gboolean sc_gl_texture_copy_from_cuda (ScGlTexture *texture, ScBuffer *frame);

/* Clears the bound framebuffer, and puts the frame in its top left corner. */
void sc_gl_texture_draw (const ScGlTexture *texture, int framebuffer_height);
