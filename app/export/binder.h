/* Going through a stack's pages, and binding their exports into one file. */
#pragma once

#include "app/export/export.h"

/* Replaces the document by one of that page, with current finds. */
gboolean sc_binder_turn (ScDocument **document, int page, GError **error);
/* `path` with the page before its extension, in as many digits as the last page has. */
char *sc_binder_name_page (const char *path, const ScImage *image);

typedef struct ScBinder ScBinder;

/* For a spec that holds pages. `name` is as in sc_table_measure(). */
ScBinder *sc_binder_new (const ScExportSpec *spec, const char *name);
void sc_binder_free (ScBinder *binder);

/* A page that comes twice, as after a device's fault, counts once. */
gboolean sc_binder_add (ScBinder *binder, const ScResult *result, GError **error);
/* Adds a reference to each page's ScTable, if it binds measurements. */
void sc_binder_share_tables (const ScBinder *binder, GPtrArray *tables);
GBytes *sc_binder_finish (ScBinder *binder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScBinder, sc_binder_free)
