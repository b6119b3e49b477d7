/* The edge stage: from the cut to the final mask, its soft matte, and the object's own colours.
 * docs/methods.md has the method. Nothing is summed across the band, so runs repeat, and both back
 * ends agree. */
#pragma once

#include "gpu/core/watch.h"
#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

#define SC_MAX_GROW 100
#define SC_MAX_EDGE_WIDTH 2000

typedef struct
{
  ScBuffer *image;
  ScBuffer *alpha; /* may be NULL */
  ScBuffer *cut;
  ScBuffer *seeds; /* these pixels stay hard; may be NULL */
  int width;       /* the most that the band may reach from the cut; 0 for a hard edge */
  int grow;        /* negative shrinks; comes before inverting */
  gboolean invert;
  gboolean clean_fringe;
  /* May be NULL. SC_SEED_OBJECT is solved and SC_SEED_BACKGROUND stays hard, whatever the seeds. */
  ScBuffer *hints;
  gboolean is_all_hinted; /* which spares the search for the band */
} ScEdgeRequest;

typedef struct
{
  ScBuffer *mask;
  ScBuffer *matte;  /* a plane, with the source's alpha multiplied in */
  ScBuffer *colors; /* the image, without the old background in the fringe */
} ScEdge;

/* Replaces the buffers in `edge`. Returns FALSE if cancelled or if the device fails. */
gboolean sc_edge_refine (const ScEdgeRequest *request, const ScWatch *watch, ScEdge *edge);
void sc_edge_clear (ScEdge *edge);

G_END_DECLS
