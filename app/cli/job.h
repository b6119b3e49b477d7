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
  GHashTable *taken;    /* see sc_cli_check_names() */
  gint64 most_pixels;   /* as in ScLoadOptions */
  GAsyncQueue *permits; /* a job takes one to make its results; may be NULL */
} ScRun;

/* What a batch adds to a job. */
typedef struct
{
  const char *output; /* the path of the one that has none */
  const char *name;   /* in the table; NULL for the image's own */
  GPtrArray *tables;  /* gets an ScTable a page */
} ScBatchPart;

/* `part` is all zero for a lone input. Messages name a file. */
gboolean sc_job_run (const ScRun *run, const char *input, const ScBatchPart *part, GError **error);

/* Its steps, for a data set. The document has the options' prompts and settings. */
ScDocument *sc_job_read (const ScRun *run, const char *input, GError **error);
void sc_job_note_classes (const ScRun *run, const char *input, const ScDocument *document);
/* Adds to an SC_MODEL_ERROR what to do about it. */
void sc_job_explain_model (GError **error);
