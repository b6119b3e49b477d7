/* Strokes, masks and palettes from files. Each import is one step of undo. */

#pragma once

#include "app/workspace/session.h"

typedef enum
{
  SC_IMPORT_STROKES,
  SC_IMPORT_MASK,
  SC_IMPORT_PALETTE,
} ScImportKind;

/* Ends as cancelled if another image is opened meanwhile. */
void sc_import_async (ScSession *session, ScImportKind kind, GFile *file,
                      GAsyncReadyCallback callback, gpointer data);
gboolean sc_import_finish (GAsyncResult *result, GError **error);
