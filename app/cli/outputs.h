/* The files that one input gives, page by page. They appear together or not at all. */
#pragma once

#include "app/cli/options.h"

typedef struct
{
  const ScOptions *options;
  GHashTable *taken; /* see sc_cli_check_names() */
  const char *input;
  const char *batch_output; /* the path of the output that has none */
  const char *name;         /* of the input in a batch's table; NULL for its image's */
  int object;
  gboolean has_pages; /* several will come */
} ScOutputOrder;

typedef struct ScCliOutputs ScCliOutputs;

ScCliOutputs *sc_cli_outputs_new (const ScOutputOrder *order);
void sc_cli_outputs_free (ScCliOutputs *outputs);

gboolean sc_cli_outputs_add_page (ScCliOutputs *outputs, const ScResult *result, GError **error);
/* Saves the document's project too, if that is asked for. Adds the rows for a batch's table to
 * `tables`, as ScTable. */
gboolean sc_cli_outputs_commit (ScCliOutputs *outputs, const ScDocument *document,
                                GPtrArray *tables, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScCliOutputs, sc_cli_outputs_free)
