/* A project's locked colors, recolorings and background. */
#pragma once

#include "app/document/document.h"
#include "app/io/json.h"

/* The background's picture is left as the file states it. */
gboolean sc_project_read_looks (JsonObject *root, ScDocument *document, GError **error);
/* `path` is the project's, or NULL. */
void sc_project_write_looks (JsonObject *root, const ScDocument *document, const char *path);
