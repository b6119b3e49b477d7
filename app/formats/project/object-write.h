/* A project's objects, to JSON. */
#pragma once

#include "app/document/document.h"
#include "app/io/json.h"

/* Strokes that no longer fit into `dabs_left` are written as the pixels that they cover. */
gboolean sc_project_write_objects (JsonObject *root, const ScDocument *document, ScRect bounds,
                                   gint64 *dabs_left, GError **error);
void sc_project_write_prompts (JsonObject *members, const ScPrompts *prompts, ScRect bounds,
                               gint64 *dabs_left);
