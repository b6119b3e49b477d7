/* What a project has for counting: the search, the scale, and the work on other pages. */
#pragma once

#include "app/document/document.h"
#include "app/io/json.h"

/* The document is not shared yet, and has its settings and objects. */
gboolean sc_project_read_counting (JsonObject *root, int page, ScRect bounds, ScDocument *document,
                                   GError **error);
gboolean sc_project_write_counting (JsonObject *root, const ScDocument *document, gint64 *dabs_left,
                                    GError **error);
