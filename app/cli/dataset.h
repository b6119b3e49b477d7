/* --dataset: all inputs of a run as one data set. */
#pragma once

#include "app/cli/job.h"

/* Goes on past bad inputs, and then fails with a summary. */
gboolean sc_cli_write_dataset (const ScRun *run, GError **error);
