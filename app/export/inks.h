/* A poster's inks, for printing them one at a time. */
#pragma once

#include "app/chain/result.h"

/* Each pixel's ink, counted from 1, in `area` of a result that has a palette. It is 0 where the
 * pixel is less than half opaque, as in indexed files. Free it with g_free(). */
uint16_t *sc_export_fetch_inks (const ScResult *result, ScRect area, GError **error);

/* A grey PNG for each ink, as GBytes, with 255 where it prints. */
GPtrArray *sc_export_encode_inks (const ScResult *result, GError **error);
/* FOLDER/STEM-NUMBER-RRGGBB.png, for the ink at `index`. `stem` may be NULL. */
char *sc_export_name_ink (const ScResult *result, const char *folder, const char *stem,
                          guint index);
