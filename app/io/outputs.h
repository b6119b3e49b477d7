/* Writing files so that a failure leaves the old ones whole. */
#pragma once

#include <glib.h>

/* Files that appear together or not at all. Each is written under a temporary name beside its
 * target, and renamed by sc_outputs_commit(). Only regular files are replaced: a link is followed,
 * and a pipe or a device is written to. Messages name the file. */
typedef struct ScOutputs ScOutputs;

ScOutputs *sc_outputs_new (void);
/* After a failure the outputs may only be freed. */
gboolean sc_outputs_add (ScOutputs *outputs, const char *path, GBytes *contents, GError **error);
gboolean sc_outputs_commit (ScOutputs *outputs, GError **error);
/* Removes what was not committed. */
void sc_outputs_free (ScOutputs *outputs);

/* The same for a single file. */
gboolean sc_write_file (const char *path, GBytes *contents, GError **error);

/* For a process that is about to end: removes every temporary file, and blocks whoever would make
 * or rename another. */
void sc_outputs_abandon_all (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScOutputs, sc_outputs_free)
