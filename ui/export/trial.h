/* An export into memory, in the background, and what it looks like. */
#pragma once

#include <gtk/gtk.h>

#include "app/export/export.h"
#include "app/workspace/session.h"

/* A file has both textures, or its first lines as text, or neither if it cannot be drawn. */
typedef struct
{
  gsize size;
  GdkTexture *whole, *reduced;
  char *text;
} ScTrial;

void sc_trial_start (ScSession *session, const ScExportSpec *spec, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer data);
ScTrial *sc_trial_finish (GAsyncResult *result, GError **error);
void sc_trial_free (ScTrial *trial);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScTrial, sc_trial_free)
