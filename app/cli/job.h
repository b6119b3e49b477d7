/* One input, from its file to its outputs. */

#pragma once

#include "app/cli/engine.h"
#include "app/cli/options.h"

/* What all jobs of a run share. */
typedef struct
{
  const ScOptions *options;
  ScDocument *recipe; /* may be NULL */
  GBytes *palette;    /* may be NULL */
  ScEngine *engine;
} ScRun;

/* `batch_output` is the path of the output that has none. Messages name a file. */
gboolean sc_job_run (const ScRun *run, const char *input, const char *batch_output, GError **error);

/* The stroke or mask file for an input: `given` itself, or the file in that folder with the
 * input's stem. */
char *sc_job_find_marks (const char *given, const char *input);
