/* What the command line prints. */
#pragma once

#include "app/chain/result.h"

/* To standard error, with the program's name in front. */
void sc_print_message (const char *format, ...) G_GNUC_PRINTF (1, 2);

void sc_print_note (const char *path, const char *note);

/* For one input of a batch. */
void sc_print_failure (const char *input, const GError *error, gboolean json);
/* Ends a batch, which fails if any input did. `misused` of the failures were usage errors. */
gboolean sc_print_summary (int done, int skipped, int failed, int misused, GError **error);

/* Both on a terminal only. The line goes when a message comes. */
void sc_print_status (const char *format, ...) G_GNUC_PRINTF (1, 2);
void sc_print_progress (int done, int total);
void sc_print_devices (gboolean json);
/* One line of JSON. */
GBytes *sc_report_encode (const char *input, const ScResult *result);
void sc_print_line (GBytes *line);
/* Fails if anything did not reach standard output. */
gboolean sc_print_finish (GError **error);
