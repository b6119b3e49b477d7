/* The table of operations that the CPU and the CUDA back end each fill. A denoiser's
 * descriptor has its own (see gpu/denoise/method.h).
 *
 * An operation takes a job: a plain struct of sizes, parameters and pointers into the device's
 * memory. Operations are queued in order and may return before they finish. On a device that has
 * failed they do nothing, so callers check once, at the end (see device.h). */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct ScDevice ScDevice;

typedef struct ScPixelOps ScPixelOps;
typedef struct ScNoiseOps ScNoiseOps;
typedef struct ScBm3dOps ScBm3dOps;
typedef struct ScEnergyOps ScEnergyOps;
typedef struct ScMaxflowOps ScMaxflowOps;
typedef struct ScPartsOps ScPartsOps;
typedef struct ScRasterOps ScRasterOps;
typedef struct ScMatteOps ScMatteOps;
typedef struct ScHistogramOps ScHistogramOps;
typedef struct ScNearestOps ScNearestOps;
typedef struct ScPaletteOps ScPaletteOps;
typedef struct ScFinishOps ScFinishOps;
typedef struct ScViewOps ScViewOps;
typedef struct ScNetOps ScNetOps;

typedef enum
{
  SC_COPY_TO_DEVICE,
  SC_COPY_TO_HOST,
  SC_COPY_ON_DEVICE,
} ScCopyKind;

typedef enum
{
  SC_PRIORITY_NORMAL,
  SC_PRIORITY_DISPLAY, /* overtakes normal work on the same GPU */
} ScPriority;

typedef struct
{
  const char *id; /* as --device spells it */
  gboolean is_host;

  /* Appends an ScDeviceInfo for each usable device, or says why there is none. */
  gboolean (*list) (GArray *infos, GError **error);
  void (*open) (ScDevice *device, ScPriority priority);
  void (*close) (ScDevice *device);
  /* A new CPU device, for work that does not suit this back end. */
  ScDevice *(*open_host) (void);

  /* Returns NULL, without failing the device, when memory is short. */
  void *(*allocate) (ScDevice *device, gsize size);
  /* May be called from any thread. */
  void (*release) (ScDevice *device, void *data);

  /* Hands released memory on to the system; may be NULL. */
  void (*trim) (ScDevice *device);
  /* The most that the card has held since the last trim, with contexts and other processes. May be
   * NULL. */
  gsize (*peak_memory) (ScDevice *device);
  /* The host side of a copy is complete on return. */
  void (*copy) (ScDevice *device, void *to, const void *from, gsize size, ScCopyKind kind);
  void (*fill) (ScDevice *device, void *data, guint8 byte, gsize size);
  void (*wait) (ScDevice *device);

  const ScPixelOps *pixels;
  const ScNoiseOps *noise;
  const ScBm3dOps *bm3d;
  const ScEnergyOps *energy;
  const ScMaxflowOps *maxflow;
  const ScPartsOps *parts;
  const ScRasterOps *raster;
  const ScMatteOps *matte;
  const ScHistogramOps *histogram;
  const ScNearestOps *nearest;
  const ScPaletteOps *palette;
  const ScFinishOps *finish;
  const ScViewOps *view;
  const ScNetOps *net;
} ScBackend;

G_END_DECLS
