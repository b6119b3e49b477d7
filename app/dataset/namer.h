/* Names for the files of many images in one folder, and the files that they must not replace. */
#pragma once

#include <glib.h>

typedef struct ScNamer ScNamer;

ScNamer *sc_namer_new (void);
void sc_namer_free (ScNamer *namer);

/* Accepts NULL. */
void sc_namer_protect (ScNamer *namer, const char *path);
gboolean sc_namer_is_protected (const ScNamer *namer, const char *path);

/* `stem` the first time, and then STEM-2 and so on, past the stems of the protected files. Stems
 * that differ only in case count as one, as they do on other systems. */
char *sc_namer_take (ScNamer *namer, const char *stem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScNamer, sc_namer_free)
