/* The flags that come from the parameter table. */
#pragma once

#include "app/document/params.h"

/* The group's data is a table from each flag that was typed to its text. */
void sc_flags_add_entries (GOptionGroup *group);

/* The parameter that a flag stands for under the chosen method, or SC_N_PARAMS. Without `params`,
 * the first that has the flag. */
ScParam sc_flags_find_param (const char *flag, const ScParams *params);
/* Whether the parameter has a flag that no earlier one has. */
gboolean sc_flags_is_first (ScParam param);
