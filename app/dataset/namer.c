#include "app/dataset/namer.h"

#include "app/io/io.h"

struct ScNamer
{
  GHashTable *files;            /* the protected ones' identities */
  GHashTable *reserved, *taken; /* stems, in lower case */
};

static GHashTable *
new_set (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

ScNamer *
sc_namer_new (void)
{
  return g_memdup2 (&(ScNamer){ new_set (), new_set (), new_set () }, sizeof (ScNamer));
}

void
sc_namer_free (ScNamer *namer)
{
  g_hash_table_unref (namer->files);
  g_hash_table_unref (namer->reserved);
  g_hash_table_unref (namer->taken);
  g_free (namer);
}

void
sc_namer_protect (ScNamer *namer, const char *path)
{
  if (path == NULL)
    return;

  g_autofree char *stem = sc_path_stem (path);

  g_hash_table_add (namer->files, sc_file_identity (path));
  g_hash_table_add (namer->reserved, g_ascii_strdown (stem, -1));
}

gboolean
sc_namer_is_protected (const ScNamer *namer, const char *path)
{
  g_autofree char *identity = sc_file_identity (path);

  return g_hash_table_contains (namer->files, identity);
}

char *
sc_namer_take (ScNamer *namer, const char *stem)
{
  for (int number = 1;; number++)
    {
      g_autofree char *name =
                          number > 1 ? g_strdup_printf ("%s-%d", stem, number) : g_strdup (stem),
                      *key = g_ascii_strdown (name, -1);

      if ((number == 1 || !g_hash_table_contains (namer->reserved, key))
          && g_hash_table_add (namer->taken, g_steal_pointer (&key)))
        return g_steal_pointer (&name);
    }
}
