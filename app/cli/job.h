/* One input, from its file to its outputs. */

#pragma once

#include "app/chain/runner.h"
#include "app/cli/options.h"

/* What all jobs of a run share. */
typedef struct
{
  const ScOptions *options;
  ScDocument *recipe; /* may be NULL */
  GBytes *palette;    /* may be NULL */
  GStrv classes;      /* may be NULL */
  ScRunner *runner;
  gint64 most_pixels; /* as in ScLoadOptions */
} ScRun;

/* `batch_output` is the path of the output that has none. Messages name a file. */
gboolean sc_job_run (const ScRun *run, const char *input, const char *batch_output, GError **error);
