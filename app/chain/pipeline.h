/* Runs the stages on one device, and is the only one to know them all. Each keeps its output, and
 * is redone only when its inputs change. */
#pragma once

#include "app/chain/result.h"
#include "app/chain/target.h"
#include "app/model/embedder.h"
#include "gpu/cut/graph.h"

typedef struct ScPipeline ScPipeline;

/* For a run that someone is waiting for. */
typedef struct
{
  ScWatch watch;
  /* Receives drafts, with the watch's data. NULL unless the result goes to the screen. */
  void (*show) (ScResult *draft, gpointer data);
  /* A stroke is under way: add its dabs under the old guide, and end with a draft. */
  gboolean keep_guide;
  ScViewport viewport;
} ScAudience;

/* Whether a run shows drafts, and may end on one. `audience` may be NULL. */
static inline gboolean
sc_audience_is_watching (const ScAudience *audience)
{
  return audience != NULL && audience->show != NULL;
}

/* `embedder` outlives the pipeline. It may be NULL if no object will need new advice. */
ScPipeline *sc_pipeline_new (ScDevice *device, ScEmbedder *embedder);
void sc_pipeline_free (ScPipeline *pipeline);

/* `target` may be NULL for the whole chain, and `audience` too. Fails with G_IO_ERROR_CANCELLED or
 * an SC_ERROR, after which the pipeline is still good, or with an SC_DEVICE_ERROR, after which it
 * is not. */
ScResult *sc_pipeline_run (ScPipeline *pipeline, ScDocument *document, const ScTarget *target,
                           const ScAudience *audience, GError **error);

/* The graph of the last cut that nobody watched, for tests and benchmarks. */
const ScGraph *sc_pipeline_get_graph (const ScPipeline *pipeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScPipeline, sc_pipeline_free)
