/* Which object each pixel belongs to: regions that do not overlap, each with its object's id.
 * Labels live on the host, and do not change once they are shared. */
#pragma once

#include "gpu/labels/region.h"

G_BEGIN_DECLS

/* Ids count from 1 and fit 16 bits. */
#define SC_MAX_OBJECTS 65535

typedef struct
{
  int id;
  ScRegion *region;
} ScLabel;

typedef struct
{
  int width, height;
  GArray *items; /* of ScLabel, by rising id */
} ScLabels;

ScLabels *sc_labels_new (int width, int height);
/* `plane` has an id a pixel, and 0 for the background. */
ScLabels *sc_labels_new_from_plane (const uint16_t *plane, int width, int height);
ScLabels *sc_labels_ref (ScLabels *labels);
void sc_labels_unref (ScLabels *labels);

/* Takes over `region`. Ids are added in rising order. */
void sc_labels_add (ScLabels *labels, int id, ScRegion *region);

static inline const ScLabel *
sc_labels_at (const ScLabels *labels, guint index)
{
  return &g_array_index (labels->items, ScLabel, index);
}

ScRegion *sc_labels_get_region (const ScLabels *labels, int id);
/* Returns 0 for the background. */
int sc_labels_find (const ScLabels *labels, int x, int y);
gboolean sc_labels_equal (const ScLabels *one, const ScLabels *other);

/* Returns NULL if memory is short. Free it with g_free(). */
uint16_t *sc_labels_to_plane (const ScLabels *labels);

/* Shares out `room` among the labels: each pixel goes to the nearest one that reaches it in at most
 * `reach` steps through the room. Returns the shares, or NULL if memory is short. */
ScLabels *sc_labels_spread (const ScLabels *labels, const ScRegion *room, int reach);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScLabels, sc_labels_unref)

G_END_DECLS
