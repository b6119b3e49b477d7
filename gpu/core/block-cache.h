/* A device's released memory, waiting for the next request of the same size. Operations can so
 * take their scratch space as local buffers, and still allocate nothing in the steady state. The
 * cache gives way when it would make the device hold more than was ever in use at once. */
#pragma once

#include "gpu/core/backend.h"

G_BEGIN_DECLS

typedef struct ScBlockCache ScBlockCache;

ScBlockCache *sc_block_cache_new (const ScBackend *backend, ScDevice *device);
void sc_block_cache_free (ScBlockCache *cache);

/* Returns NULL when memory is short. */
void *sc_block_cache_take (ScBlockCache *cache, gsize size);
/* Any thread may call these two. */
void sc_block_cache_return (ScBlockCache *cache, void *data, gsize size);
void sc_block_cache_trim (ScBlockCache *cache);

/* The most that all devices have held at once since the last call, idle blocks included. */
gsize sc_take_peak_bytes (void);

G_END_DECLS
