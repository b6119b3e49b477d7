/* Large allocations on the host. Linux grants more than it has and kills the process later, so
 * these ask first. */
#pragma once

#include <glib.h>

#define SC_HUGE_PAGE ((gsize) 2 << 20)

G_BEGIN_DECLS

/* In bytes, under the limits of the machine, the container and the process. */
gint64 sc_host_free_memory (void);
gboolean sc_host_can_spare (gsize size);
/* Returns NULL if memory is short. Free it with g_free(). */
void *sc_host_allocate (gsize size);

G_END_DECLS
