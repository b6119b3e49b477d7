/* An open folder's images, how far the work on each is, and its classes. It follows changes on
 * disk, and lives on the main thread once it is started.
 *
 * Signals:
 *   listed           other images are shown
 *   counted          a summary or the list of classes has changed
 *   touched (entry)  that image's file has
 *   notice (text)    something that the user should know */

#pragma once

#include <gio/gio.h>

#include "app/formats/project/summary.h"

#define SC_TYPE_CATALOG (sc_catalog_get_type ())
G_DECLARE_FINAL_TYPE (ScCatalog, sc_catalog, SC, CATALOG, GObject)

typedef enum
{
  SC_PROGRESS_UNTOUCHED,
  SC_PROGRESS_STARTED,
  SC_PROGRESS_DONE,
  SC_N_PROGRESSES,
} ScProgress;

/* It lasts as long as its catalog, even if the file goes. */
typedef struct
{
  char *name;
  ScSummary *summary; /* NULL without work, or until that is read */
  int rank;           /* among all images; kept when the file goes */
  int place;          /* among those that are shown, or -1 */
  gboolean is_there;
  gboolean is_fresh; /* the summary is newer than the disk */
} ScCatalogEntry;

typedef struct
{
  guint progresses;       /* a bit for each ScProgress; 0 for all */
  const char *class_name; /* interned, or NULL for all */
} ScFilter;

/* Blocks. Only one catalog of any process can have a folder at a time. */
ScCatalog *sc_catalog_open (const char *folder, GError **error);
void sc_catalog_start (ScCatalog *self);
/* Lets go of the folder. */
void sc_catalog_close (ScCatalog *self);
/* Reads the summaries again, but for the fresh ones. */
void sc_catalog_rescan (ScCatalog *self);
/* Reads them all, and the classes, after a job has changed them. */
void sc_catalog_reload (ScCatalog *self);

const char *sc_catalog_get_folder (ScCatalog *self);
/* Of ScCatalogEntry, in order. */
const GPtrArray *sc_catalog_get_shown (ScCatalog *self);
/* NULL if there has never been such an image. */
ScCatalogEntry *sc_catalog_find (ScCatalog *self, const char *name);
/* The shown image `steps` places on, or the last in that direction. NULL if there is none. */
ScCatalogEntry *sc_catalog_step (ScCatalog *self, const ScCatalogEntry *from, int steps);

/* An image that stops matching stays until the next call, so that it does not vanish under the
 * brush. */
void sc_catalog_set_filter (ScCatalog *self, ScFilter filter);
ScFilter sc_catalog_get_filter (ScCatalog *self);

/* Takes in an image's open document. Returns whether that had new classes. */
gboolean sc_catalog_update (ScCatalog *self, ScCatalogEntry *entry, const ScDocument *document);
const char *const *sc_catalog_get_classes (ScCatalog *self);
/* See sc_classes_rename(). */
void sc_catalog_rename_class (ScCatalog *self, const char *from, const char *to);

ScProgress sc_catalog_entry_get_progress (const ScCatalogEntry *entry);
/* Both count over all images that are there. */
int sc_catalog_count_images (ScCatalog *self, ScProgress progress);
int sc_catalog_count_objects (ScCatalog *self, const char *class_name);
