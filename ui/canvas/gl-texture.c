#include "config.h"

#include "ui/canvas/gl-texture.h"

#include <epoxy/gl.h>

#include "gpu/devices/interop.h"

/* Registering a texture with CUDA is slow, so it grows in steps while the window is resized. */
#define SIZE_STEP 256

struct ScGlTexture
{
  GLuint name;
  GLuint framebuffer;
  int allocated_width, allocated_height;
  int width, height;
  ScInterop *interop;
};

ScGlTexture *
sc_gl_texture_new (void)
{
  ScGlTexture *texture = g_new0 (ScGlTexture, 1);

  glGenTextures (1, &texture->name);
  glGenFramebuffers (1, &texture->framebuffer);
  return texture;
}

static void
drop_interop (ScGlTexture *texture G_GNUC_UNUSED)
{
#ifdef SC_HAVE_CUDA
  g_clear_pointer (&texture->interop, sc_interop_free);
#endif
}

void
sc_gl_texture_free (ScGlTexture *texture)
{
  drop_interop (texture);
  glDeleteFramebuffers (1, &texture->framebuffer);
  glDeleteTextures (1, &texture->name);
  g_free (texture);
}

static void
bind_at_size (ScGlTexture *texture, int width, int height)
{
  texture->width = width;
  texture->height = height;
  glBindTexture (GL_TEXTURE_2D, texture->name);
  if (width <= texture->allocated_width && height <= texture->allocated_height)
    return;

  drop_interop (texture);
  texture->allocated_width = (width + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP;
  texture->allocated_height = (height + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP;
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, texture->allocated_width, texture->allocated_height, 0,
                GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

void
sc_gl_texture_upload (ScGlTexture *texture, int width, int height, const void *pixels)
{
  drop_interop (texture);
  bind_at_size (texture, width, height);
  glTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

gboolean
sc_gl_texture_copy_from_cuda (ScGlTexture *texture G_GNUC_UNUSED, ScBuffer *frame G_GNUC_UNUSED)
{
#ifdef SC_HAVE_CUDA
  g_autoptr (GError) error = NULL;

  bind_at_size (texture, frame->width, frame->height);
  if (texture->interop == NULL)
    texture->interop = sc_interop_new (frame->device, texture->name, &error);
  if (texture->interop != NULL && sc_interop_copy (texture->interop, frame, &error))
    return TRUE;

  g_debug ("No CUDA-GL interop: %s", error->message);
  texture->width = texture->height = 0;
#endif
  return FALSE;
}

void
sc_gl_texture_draw (const ScGlTexture *texture, int framebuffer_height)
{
  GLint previous = 0;

  glClearColor (0, 0, 0, 0);
  glClear (GL_COLOR_BUFFER_BIT);
  if (texture->width == 0)
    return;

  glGetIntegerv (GL_READ_FRAMEBUFFER_BINDING, &previous);
  glBindFramebuffer (GL_READ_FRAMEBUFFER, texture->framebuffer);
  glFramebufferTexture2D (GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name,
                          0);
  /* GL counts rows from the bottom. */
  glBlitFramebuffer (0, 0, texture->width, texture->height, 0, framebuffer_height, texture->width,
                     framebuffer_height - texture->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer (GL_READ_FRAMEBUFFER, previous);
}
