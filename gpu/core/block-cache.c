#include "gpu/core/block-cache.h"

/* More than one run of the whole chain releases. Sizes that are no longer asked for, as after
 * resizing the window, age out. */
#define MAX_IDLE_BLOCKS 96

/* Smaller blocks are not worth giving way. */
#define LARGE_BYTES (1 << 20)

typedef struct
{
  void *data;
  gsize size;
} Block;

struct ScBlockCache
{
  const ScBackend *backend;
  ScDevice *device;

  GMutex lock;
  GArray *idle; /* of Block, oldest first */
  gsize busy_bytes, idle_bytes;
  gsize most_busy_bytes; /* since the last trim */
};

G_LOCK_DEFINE_STATIC (totals);
static gsize held_bytes, peak_bytes;

static void
count_held (gssize change)
{
  G_LOCK (totals);
  held_bytes += change;
  peak_bytes = MAX (peak_bytes, held_bytes);
  G_UNLOCK (totals);
}

gsize
sc_take_peak_bytes (void)
{
  G_LOCK (totals);

  gsize peak = peak_bytes;

  peak_bytes = held_bytes;
  G_UNLOCK (totals);
  return peak;
}

ScBlockCache *
sc_block_cache_new (const ScBackend *backend, ScDevice *device)
{
  ScBlockCache *cache = g_new0 (ScBlockCache, 1);

  cache->backend = backend;
  cache->device = device;
  cache->idle = g_array_new (FALSE, FALSE, sizeof (Block));
  g_mutex_init (&cache->lock);
  return cache;
}

void
sc_block_cache_free (ScBlockCache *cache)
{
  sc_block_cache_trim (cache);
  g_array_unref (cache->idle);
  g_mutex_clear (&cache->lock);
  g_free (cache);
}

/* These three need the cache locked. */
static gsize
idle_size (const ScBlockCache *cache, guint index)
{
  return g_array_index (cache->idle, Block, index).size;
}

static void *
steal_idle (ScBlockCache *cache, guint index)
{
  Block block = g_array_index (cache->idle, Block, index);

  g_array_remove_index (cache->idle, index);
  cache->idle_bytes -= block.size;
  return block.data;
}

static void
destroy_idle (ScBlockCache *cache, guint index)
{
  count_held (-(gssize) idle_size (cache, index));
  cache->backend->release (cache->device, steal_idle (cache, index));
}

void
sc_block_cache_trim (ScBlockCache *cache)
{
  g_mutex_lock (&cache->lock);
  while (cache->idle->len > 0)
    destroy_idle (cache, 0);
  cache->most_busy_bytes = cache->busy_bytes;
  g_mutex_unlock (&cache->lock);
  if (cache->backend->trim != NULL)
    cache->backend->trim (cache->device);
}

/* Without a block of that size, makes room for a new one and returns NULL. */
static void *
reuse (ScBlockCache *cache, gsize size)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);

  cache->busy_bytes += size;
  cache->most_busy_bytes = MAX (cache->most_busy_bytes, cache->busy_bytes);
  for (guint i = cache->idle->len; i > 0; i--)
    if (idle_size (cache, i - 1) == size)
      return steal_idle (cache, i - 1);

  for (guint i = 0; size >= LARGE_BYTES && i < cache->idle->len
                    && cache->busy_bytes + cache->idle_bytes > cache->most_busy_bytes;)
    if (idle_size (cache, i) >= LARGE_BYTES)
      destroy_idle (cache, i);
    else
      i++;
  return NULL;
}

void *
sc_block_cache_take (ScBlockCache *cache, gsize size)
{
  void *data = reuse (cache, size);

  if (data != NULL)
    return data;

  data = cache->backend->allocate (cache->device, MAX (size, 1));
  if (data == NULL)
    {
      sc_block_cache_trim (cache);
      data = cache->backend->allocate (cache->device, MAX (size, 1));
    }
  if (data != NULL)
    count_held ((gssize) size);
  return data;
}

void
sc_block_cache_return (ScBlockCache *cache, void *data, gsize size)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);

  g_array_append_vals (cache->idle, &(Block){ data, size }, 1);
  cache->busy_bytes -= size;
  cache->idle_bytes += size;
  if (cache->idle->len > MAX_IDLE_BLOCKS)
    destroy_idle (cache, 0);
}
