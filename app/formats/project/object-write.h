/* A project's objects, to JSON. */
#pragma once

#include "app/document/document.h"
#include "app/io/json.h"

/* Strokes that no longer fit into `most_dabs` are written as the pixels that they cover. */
gboolean sc_project_write_objects (JsonObject *root, const ScDocument *document, gint64 most_dabs,
                                   GError **error);
