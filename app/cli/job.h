/* One input, from its file to its outputs. */

#pragma once

#include "app/chain/runner.h"
#include "app/cli/inputs.h"

/* What all jobs of a run share. */
typedef struct
{
  const ScOptions *options;
  ScDocument *recipe; /* may be NULL */
  GBytes *palette;    /* may be NULL */
  GStrv classes;      /* may be NULL */
  ScRunner *runner;
  const ScInputs *inputs;
  gint64 most_pixels; /* as in ScLoadOptions */
} ScRun;

/* `batch_output` is the path of the output that has none. Messages name a file. */
gboolean sc_job_run (const ScRun *run, const char *input, const char *batch_output, GError **error);

/* Its steps, for a data set. The document has the options' prompts and settings. */
ScDocument *sc_job_read (const ScRun *run, const char *input, GError **error);
void sc_job_note_classes (const ScRun *run, const char *input, const ScDocument *document);
/* Adds to an SC_MODEL_ERROR what to do about it. */
void sc_job_explain_model (GError **error);
