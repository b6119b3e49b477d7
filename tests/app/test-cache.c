#include <glib/gstdio.h>

#include "app/model/cache.h"
#include "tests/support/support.h"

#define VALUE_SIZE 1000
#define ROOM_FOR_THREE 3500
#define SHARERS 4

/* Its folder does not exist yet. */
static ScCache
new_cache (void)
{
  return (ScCache){ g_get_user_cache_dir (), ROOM_FOR_THREE };
}

static GBytes *
value_for (const char *key)
{
  return g_bytes_new_take (g_strnfill (VALUE_SIZE, key[0]), VALUE_SIZE);
}

static gboolean
store (const ScCache *cache, const char *key)
{
  g_autoptr (GBytes) value = value_for (key);

  return sc_cache_store (cache, key, value, NULL);
}

/* Whether it was there. What is there must be right. */
static gboolean
load (const ScCache *cache, const char *key)
{
  g_autoptr (GBytes) found = sc_cache_load (cache, key);
  g_autoptr (GBytes) expected = value_for (key);

  g_assert_true (found == NULL || g_bytes_equal (found, expected));
  return found != NULL;
}

static void
test_keeps_until_cleared (void)
{
  ScCache cache = new_cache ();

  g_assert_false (load (&cache, "a"));
  g_assert_true (store (&cache, "a") && store (&cache, "../b") && store (&cache, "a"));
  g_assert_true (load (&cache, "a") && load (&cache, "../b"));
  g_assert_cmpint (sc_cache_measure (&cache) / VALUE_SIZE, ==, 2);
  sc_cache_clear (&cache);
  g_assert_false (load (&cache, "a"));
  g_assert_cmpint (sc_cache_measure (&cache), ==, 0);
}

static void
test_least_recently_used_goes (void)
{
  ScCache cache = new_cache ();
  g_autoptr (GBytes) huge = g_bytes_new_take (g_malloc0 (ROOM_FOR_THREE), ROOM_FOR_THREE);

  g_assert_true (store (&cache, "a") && store (&cache, "b") && store (&cache, "c"));
  g_assert_true (load (&cache, "a") && store (&cache, "d"));
  g_assert_true (sc_cache_store (&cache, "huge", huge, NULL));
  g_assert_false (load (&cache, "b") || load (&cache, "huge"));
  g_assert_true (load (&cache, "a") && load (&cache, "c") && load (&cache, "d"));
}

static void
test_damage_is_ignored (void)
{
  ScCache cache = new_cache ();

  g_assert_true (store (&cache, "a"));

  g_autoptr (GDir) folder = g_dir_open (cache.folder, 0, NULL);
  g_autofree char *path = g_build_filename (cache.folder, g_dir_read_name (folder), NULL);
  g_autofree char *contents = NULL;
  gsize size = 0;

  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));

  const gsize lengths[] = { 0, 5, VALUE_SIZE, size - 1, size };

  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      if (lengths[i] == size)
        contents[VALUE_SIZE / 2]++;
      g_assert_true (g_file_set_contents (path, contents, (gssize) lengths[i], NULL));
      g_assert_false (load (&cache, "a"));
    }
  g_assert_true (store (&cache, "a") && load (&cache, "a"));
}

static void
test_unusable_folder (void)
{
  ScCache cache = new_cache ();
  g_autofree char *parent = g_path_get_dirname (cache.folder);

  g_mkdir_with_parents (parent, 0700);
  g_assert_true (g_file_set_contents (cache.folder, "a file", -1, NULL));
  g_assert_false (store (&cache, "a") || load (&cache, "a"));
}

static gpointer
use_at_random (gpointer cache)
{
  for (int i = 0; i < 100; i++)
    {
      char key[] = { (char) g_random_int_range ('a', 'g'), '\0' };

      if (!load (cache, key))
        store (cache, key);
    }
  return NULL;
}

/* Threads share nothing but the folder, so they stand for processes. */
static void
test_sharing (void)
{
  ScCache cache = new_cache ();
  GThread *threads[SHARERS];

  for (int i = 0; i < SHARERS; i++)
    threads[i] = g_thread_new ("sharer", use_at_random, &cache);
  for (int i = 0; i < SHARERS; i++)
    g_thread_join (threads[i]);
  g_assert_true (store (&cache, "z") && load (&cache, "z"));
  g_assert_cmpint (sc_cache_measure (&cache), <=, cache.limit);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_isolated ("/cache/keeps-until-cleared", test_keeps_until_cleared);
  sc_test_add_isolated ("/cache/least-recently-used-goes", test_least_recently_used_goes);
  sc_test_add_isolated ("/cache/damage-is-ignored", test_damage_is_ignored);
  sc_test_add_isolated ("/cache/unusable-folder", test_unusable_folder);
  sc_test_add_isolated ("/cache/sharing", test_sharing);
  return g_test_run ();
}
