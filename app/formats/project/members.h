/* The kinds of value that a project and its objects both have. */
#pragma once

#include "app/document/params.h"
#include "app/io/json.h"

/* Says that the member is missing or wrong, and returns FALSE. */
gboolean sc_member_fail (GError **error, const char *name);

/* A missing member is no error for these two, and changes nothing. */
gboolean sc_member_read_bytes (JsonObject *object, const char *name, GBytes **bytes,
                               GError **error);
gboolean sc_member_read_settings (JsonObject *object, ScParams *params, GError **error);

void sc_member_write_bytes (JsonObject *object, const char *name, GBytes *bytes);
/* `values` has `count` of them, from that of `first` on. */
void sc_member_write_settings (JsonObject *object, ScParam first, int count, const double *values);
