/* A file that grows beside its target, as TARGET.part, until it is whole. One thread of one process
 * has it at a time. Errors are G_IO_ERRORs that do not name the file. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  char *path;
  goffset size;

  /*< private >*/
  char *target;
  int descriptor;
} ScPartial;

/* Creates it and its folder if need be. Fails with G_IO_ERROR_WOULD_BLOCK if another has it. */
ScPartial *sc_partial_take (const char *target, GError **error);
/* What it holds stays for the next to take it. */
void sc_partial_free (ScPartial *partial);

gboolean sc_partial_append (ScPartial *partial, GBytes *bytes, GError **error);
gboolean sc_partial_empty (ScPartial *partial, GError **error);
/* Puts it in the target's place. After that it can only be freed. */
gboolean sc_partial_commit (ScPartial *partial, GError **error);

/* 0 if there is none. */
goffset sc_partial_peek_size (const char *target);
void sc_partial_remove_unused (const char *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScPartial, sc_partial_free)
