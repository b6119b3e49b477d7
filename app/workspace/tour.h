/* Working through a folder. The session has one of its images, the next is made ready, and edits
 * are saved within a second. It lives on the main thread once it has begun.
 *
 * Signals:
 *   moved          the open or the wanted image has changed
 *   notice (text)  something that the user should know */

#pragma once

#include "app/folder/catalog.h"
#include "app/workspace/session.h"

#define SC_TYPE_TOUR (sc_tour_get_type ())
G_DECLARE_FINAL_TYPE (ScTour, sc_tour, SC, TOUR, GObject)

/* It starts at the image `name`, or for NULL where the work was left. */
void sc_tour_open_async (const char *folder, const char *name, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer data);
ScTour *sc_tour_open_finish (GAsyncResult *result, GError **error);
/* The session outlives the tour's end. */
void sc_tour_begin (ScTour *self, ScSession *session);
/* Saves, and lets go of the session and the folder. */
void sc_tour_end (ScTour *self);

ScCatalog *sc_tour_get_catalog (ScTour *self);
const ScCatalogEntry *sc_tour_get_open (ScTour *self);
/* The image that is being loaded to replace it, or else the open one. */
const ScCatalogEntry *sc_tour_get_wanted (ScTour *self);
/* Whether the next step needs no loading. */
gboolean sc_tour_is_ready (ScTour *self);

/* Steps add up while an image loads, and pass over one that cannot be read. Returns FALSE at the
 * folder's end. */
gboolean sc_tour_step (ScTour *self, int steps);
void sc_tour_go (ScTour *self, ScCatalogEntry *entry);

/* In all images and their undo. See sc_classes_rename(). */
void sc_tour_rename_class (ScTour *self, const char *from, const char *to);
/* After a job has changed the work on disk. */
void sc_tour_reload (ScTour *self);

/* Ends when all work is on disk, or else with an error that names the images whose work is not. */
void sc_tour_save_async (ScTour *self, GAsyncReadyCallback callback, gpointer data);
gboolean sc_tour_save_finish (GAsyncResult *result, GError **error);
