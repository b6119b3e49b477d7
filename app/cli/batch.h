/* All inputs of a run. Several are under way at once, so that one is decoded and another encoded
 * while a third has the device. Where memory is short, fewer are. */

#pragma once

#include "app/cli/job.h"

/* Goes on past bad inputs, and then fails with a summary. */
gboolean sc_batch_run (const ScRun *run, GError **error);
