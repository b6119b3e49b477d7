/* Cuts one object at a time out of an image: seeds in, mask out. It keeps the image's features and
 * the last object's graph, which makes the next run faster and never changes its result. All
 * images of one ScCut have the same size. */
#pragma once

#include "gpu/cut/graph.h"

typedef struct ScCut ScCut;

typedef struct
{
  ScBuffer *image;
  ScBuffer *alpha; /* may be NULL */
  ScBuffer *to_lab;

  int object;       /* any number that tells it from the others */
  ScBuffer *seeds;  /* holds an object seed, unless there is a box or a mask */
  ScBuffer *mask;   /* of ScOpinion, to start from; may be NULL */
  ScBuffer *logits; /* guide the cut in place of the colors; may be NULL */
  ScRect box;       /* outside is background; empty for none */
  gboolean has_background;
  float smoothness;
  float locality;
  gboolean drop_loose_parts;
  gboolean fill_holes;
  /* Adds the seeds under the guide of the last run. That is quick, but only a draft. */
  gboolean keep_guide;
} ScCutRequest;

ScCut *sc_cut_new (void);
void sc_cut_free (ScCut *cut);

/* Frees the graph of an image that is about to be replaced. On the CPU, where a cold solve takes
 * seconds, the flow stays as a warm start. */
void sc_cut_drop_graph (ScCut *cut);
/* For an object that is gone, since another may get its number. */
void sc_cut_forget_object (ScCut *cut, int object);
/* Frees the 20 bytes a pixel that the next run can make again in one pass. */
void sc_cut_drop_weights (ScCut *cut);

/* Returns the mask, or NULL if cancelled or if the device fails. */
ScBuffer *sc_cut_run (ScCut *cut, const ScCutRequest *request, const ScWatch *watch);
/* Cuts a copy of sc_coarse_bounds(), and returns a mask of that size. */
ScBuffer *sc_cut_run_draft (ScCut *cut, const ScCutRequest *request, const ScWatch *watch);

/* That of the last sc_cut_run(). */
const ScGraph *sc_cut_get_graph (const ScCut *cut);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScCut, sc_cut_free)
