/* All inputs of a run. Several are under way at once, so that one is decoded and another encoded
 * while a third has the device. */

#pragma once

#include "app/cli/job.h"

/* Refuses outputs that would meet each other or an input, before any work. */
gboolean sc_batch_check_names (const ScOptions *options, GError **error);

/* Goes on past bad inputs, and then fails with a summary. */
gboolean sc_batch_run (const ScRun *run, GError **error);
