/* What a project says about its progress and classes, without decoding its masks. */

#pragma once

#include "app/document/document.h"

typedef struct
{

  gboolean done;
  int n_objects;
  const char *classes[]; /* of each object: interned, or NULL */
} ScSummary;

/* Both are freed with g_free(). The message does not name the file. */
ScSummary *sc_summary_parse (GBytes *project, GError **error);
ScSummary *sc_summary_of (const ScDocument *document);

/* NULL equals the summary of a new document. */
gboolean sc_summary_equal (const ScSummary *one, const ScSummary *other);

/* The project with a class renamed as by sc_classes_rename(). */
GBytes *sc_project_rename_class (GBytes *project, const char *from, const char *to, GError **error);
