/* Runs the chain on one device. Each stage keeps its output, and is redone only when its settings
 * or its inputs change. The window and the command line both come through here. */
#pragma once

#include "app/chain/result.h"
#include "gpu/cut/cut.h"

typedef struct ScPipeline ScPipeline;

/* For a run that someone is watching. */
typedef struct
{
  ScWatch watch;
  /* Receives drafts, with the watch's data. */
  void (*show) (ScResult *draft, gpointer data);
  /* A stroke is under way: add its dabs under the old model, and end with a draft. */
  gboolean keep_model;
  ScRect visible; /* the part of the image that is on screen */
} ScAudience;

ScPipeline *sc_pipeline_new (ScDevice *device);
void sc_pipeline_free (ScPipeline *pipeline);

/* `audience` may be NULL. Fails with G_IO_ERROR_CANCELLED or an SC_ERROR, after which the pipeline
 * is still good, or with an SC_DEVICE_ERROR, after which it is not. */
ScResult *sc_pipeline_run (ScPipeline *pipeline, ScDocument *document, const ScAudience *audience,
                           GError **error);

/* The graph of the last cut that nobody watched, for tests and benchmarks. */
const ScGraph *sc_pipeline_get_graph (const ScPipeline *pipeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScPipeline, sc_pipeline_free)
