/* Reference-counted grids in a device's memory.
 *
 * A buffer that another thread can see is never written again. A thread that reads it through a
 * sibling device finishes that work before it lets go. */
#pragma once

#include "gpu/core/device.h"

G_BEGIN_DECLS

/* The C type of a buffer's items. */
typedef struct
{
  const char *name;
  gsize size;
} ScElement;

#ifdef __cplusplus
#define SC_ELEMENT(Type) (ScElement{ #Type, sizeof (Type) })
#else
#define SC_ELEMENT(Type) ((ScElement){ #Type, sizeof (Type) })
#endif

typedef struct
{
  void *data; /* uninitialised; NULL when the device has failed */
  gsize size;
  int width, height, channels;
  ScElement element;
  guint serial; /* never repeats, so caches need not keep the buffer alive to recognise it */
  ScDevice *device;

  /*< private >*/
  gatomicrefcount references;
} ScBuffer;

/* Never returns NULL: lack of memory fails the device. */
ScBuffer *sc_buffer_new (ScDevice *device, int width, int height, int channels, ScElement element);
ScBuffer *sc_buffer_new_zeroed (ScDevice *device, int width, int height, int channels,
                                ScElement element);
ScBuffer *sc_buffer_new_from_host (ScDevice *device, int width, int height, int channels,
                                   ScElement element, const void *data);
/* A buffer of the same shape. */
ScBuffer *sc_buffer_new_like (const ScBuffer *model);
ScBuffer *sc_buffer_duplicate (const ScBuffer *buffer);

/* A power of two from `count` up, so that lists of changing length reuse their buffers. */
static inline int
sc_buffer_rounded_count (int count)
{
  return 1 << g_bit_storage (MAX (count, 1024) - 1);
}

/* These five accept NULL. */
ScBuffer *sc_buffer_ref (ScBuffer *buffer);
void sc_buffer_unref (ScBuffer *buffer);
void *sc_buffer_data (const ScBuffer *buffer);
guint sc_buffer_serial (const ScBuffer *buffer);
/* Releases *slot and stores `buffer` there, taking over the caller's reference. */
void sc_buffer_take (ScBuffer **slot, ScBuffer *buffer);

/* Returns a copy on the host, to be freed with g_free(), or NULL if the device fails. */
void *sc_buffer_download (const ScBuffer *buffer);

gboolean sc_buffer_holds (const ScBuffer *buffer, ScElement element);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScBuffer, sc_buffer_unref)

G_END_DECLS
