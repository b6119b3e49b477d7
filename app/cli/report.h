/* What the command line prints. */
#pragma once

#include "app/chain/result.h"

/* To standard error, with the program's name in front. */
void sc_print_message (const char *format, ...) G_GNUC_PRINTF (1, 2);

void sc_print_devices (gboolean json);
/* One line of JSON. */
void sc_print_report (const char *input, const ScResult *result);
