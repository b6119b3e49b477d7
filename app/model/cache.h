/* Embeddings on disk, by key. Any number of threads and processes may share a cache. An entry may
 * vanish at any time, and one that is damaged counts as missing. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *folder; /* the cache's alone */
  goffset limit;      /* in bytes; the entries used longest ago make room */
} ScCache;

/* The one in the user's cache folder. */
const ScCache *sc_embedding_cache (void);

/* A key is any text. It must name all that the value depends on: the pixels and the model. */
GBytes *sc_cache_load (const ScCache *cache, const char *key);
gboolean sc_cache_store (const ScCache *cache, const char *key, GBytes *value, GError **error);

/* In bytes. */
goffset sc_cache_measure (const ScCache *cache);
void sc_cache_clear (const ScCache *cache);
