/* A device is one ordered queue of work on the CPU or on one GPU.
 *
 * Any thread may queue work on it, one at a time; a second thread opens a sibling. Errors are
 * sticky, as in cairo: the first one is kept, later work is skipped, and sc_device_finish() reports
 * it. */
#pragma once

#include "gpu/core/backend.h"
#include "gpu/core/block-cache.h"

G_BEGIN_DECLS

#define SC_DEVICE_ERROR (sc_device_error_quark ())

typedef enum
{
  SC_DEVICE_ERROR_UNAVAILABLE,
  SC_DEVICE_ERROR_NO_MEMORY,
  SC_DEVICE_ERROR_FAILED,
} ScDeviceError;

typedef struct
{
  const ScBackend *backend;
  int ordinal;
  int processors; /* threads, or multiprocessors */
  guint64 memory; /* in bytes; 0 for the CPU */
  char name[256];
} ScDeviceInfo;

struct ScDevice
{
  const ScBackend *backend;
  ScDeviceInfo info;
  void *queue; /* the back end's: a thread pool or a stream */
  /* For the benchmark: while this is set, each kernel runs alone and may raise it. */
  gint64 *longest_launch_us;

  /*< private >*/
  GError *error;
  ScBlockCache *blocks;
  guint allocations_until_fault;
  guint sibling_faults[SC_PRIORITY_DISPLAY + 1];
};

GQuark sc_device_error_quark (void);

/* A failure to open is the new device's first error. */
ScDevice *sc_device_new (const ScDeviceInfo *info, ScPriority priority);
/* Another queue on the same memory. */
ScDevice *sc_device_open_sibling (const ScDevice *device, ScPriority priority);
ScDevice *sc_device_ref (ScDevice *device);
void sc_device_unref (ScDevice *device);

gboolean sc_device_is_cpu (const ScDevice *device);
gboolean sc_device_failed (const ScDevice *device);
void sc_device_fail (ScDevice *device, ScDeviceError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Gives the memory of released buffers back to the system. */
void sc_device_trim (ScDevice *device);
/* Waits for all queued work. */
gboolean sc_device_finish (ScDevice *device, GError **error);

void sc_device_upload (ScDevice *device, void *to, const void *from, gsize size);
/* Waits for the data. A failed device gives zeros. */
void sc_device_download (ScDevice *device, void *to, const void *from, gsize size);
void sc_device_copy (ScDevice *device, void *to, const void *from, gsize size);
void sc_device_fill (ScDevice *device, void *data, guint8 byte, gsize size);

/* For tests: the nth buffer from now, counting from 1, fails as if memory had run out. */
void sc_device_inject_fault (ScDevice *device, guint nth);

/* The same with the number in SEEDCUT_FAULT, if that is set. After "view:" or "export:" it counts
 * in each sibling of the display's or of normal priority. */
void sc_device_inject_fault_from_environment (ScDevice *device);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScDevice, sc_device_unref)

G_END_DECLS
