/* A poster's inks, for printing them one at a time. */
#pragma once

#include "app/chain/result.h"

/* Each pixel's ink, counted from 1, in `area` of a result that has a palette. It is 0 where the
 * pixel is less than half opaque, as in indexed files. Free it with g_free(). */
uint16_t *sc_export_fetch_inks (const ScResult *result, ScRect area, GError **error);

/* Writes a grey PNG for each ink, with 255 where it prints, as STEM-NUMBER-RRGGBB.png. `stem` may
 * be NULL. The folder is made if need be, and the files appear together or not at all. */
gboolean sc_export_separations (const ScResult *result, const char *folder, const char *stem,
                                GError **error);
