/* Saves the work on a folder's images, and keeps their undo without their pixels. What cannot be
 * saved goes to an autosave. It lives on the main thread.
 *
 * Signals:
 *   written (text)  a save has ended; the text is NULL, or says why it failed */

#pragma once

#include <gio/gio.h>

#include "app/document/history.h"

#define SC_TYPE_KEEPER (sc_keeper_get_type ())
G_DECLARE_FINAL_TYPE (ScKeeper, sc_keeper, SC, KEEPER, GObject)

ScKeeper *sc_keeper_new (const char *folder);

/* The history to go on with, for an image that has just been loaded. */
ScHistory *sc_keeper_enter (ScKeeper *self, const char *name, ScDocument *loaded);
/* Saves the entered image's document, unless that is done. */
void sc_keeper_save (ScKeeper *self, const char *name, const ScDocument *document);
/* Saves it too. */
void sc_keeper_leave (ScKeeper *self, const char *name, const ScHistory *history);

/* See sc_history_rewrite(). */
void sc_keeper_rewrite (ScKeeper *self, ScRewrite rewrite, gconstpointer data);
/* Says that the disk is ahead. What it has becomes a step of each image's undo. */
void sc_keeper_outdate (ScKeeper *self);

/* Tries the failed saves again. */
void sc_keeper_retry (ScKeeper *self);
/* The names of the images whose last save has failed or is under way. */
GStrv sc_keeper_list_unsaved (ScKeeper *self);
