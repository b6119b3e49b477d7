/* The list of objects that --objects reads. docs/command-line.md has the format. */
#pragma once

#include "app/document/document.h"

/* Adds them to a document that is not shared yet, and is to be thrown away after a failure. An id
 * that the document has stands for that object. The message does not name the file. */
gboolean sc_objects_file_apply (GBytes *contents, ScDocument *document, GError **error);
