/* The kinds of value that a project and its objects both have. */
#pragma once

#include "app/document/params.h"
#include "app/io/json.h"
#include "gpu/labels/region.h"

/* Says that the member is missing or wrong, and returns FALSE. */
gboolean sc_member_fail (GError **error, const char *name);

/* A missing member is no error for these. */
gboolean sc_member_read_region (JsonObject *members, const char *name, ScRect bounds,
                                ScRegion **region, GError **error);
gboolean sc_member_read_int (JsonObject *members, const char *name, int min, int max, int *value,
                             GError **error);
gboolean sc_member_read_text (JsonObject *members, const char *name, const char **text,
                              GError **error);
gboolean sc_member_read_flag (JsonObject *members, const char *name, gboolean *flag,
                              GError **error);
gboolean sc_member_read_bytes (JsonObject *object, const char *name, GBytes **bytes,
                               GError **error);
gboolean sc_member_read_settings (JsonObject *object, ScParams *params, GError **error);

void sc_member_write_bytes (JsonObject *object, const char *name, GBytes *bytes);
/* Writes nothing for an empty region. */
void sc_member_write_region (JsonObject *members, const char *name, const ScRegion *region,
                             ScRect bounds);
/* `values` has `count` of them, from that of `first` on. */
void sc_member_write_settings (JsonObject *object, ScParam first, int count, const double *values);

/* Paths keep bytes that are no UTF-8. Reading returns NULL for a missing one. */
char *sc_member_read_path (JsonObject *object, const char *name);
void sc_member_write_path (JsonObject *object, const char *name, const char *path);
/* The way to `target` from the project, or for a `project_path` of NULL the absolute one. */
void sc_member_write_link (JsonObject *object, const char *name, const char *target,
                           const char *project_path);
