/* A project's objects, from JSON. The document is not shared yet, and has its settings. */
#pragma once

#include "app/document/document.h"
#include "app/io/json.h"

gboolean sc_project_read_objects (JsonObject *root, ScRect bounds, ScDocument *document,
                                  GError **error);
/* Version 1 has one object, whose prompts are the root's members. */
gboolean sc_project_read_only_object (JsonObject *root, ScRect bounds, ScDocument *document,
                                      GError **error);
gboolean sc_project_read_prompts (JsonObject *members, ScRect bounds, ScPrompts *prompts,
                                  GError **error);
