/* The command line, parsed and checked. */
#pragma once

#include "app/chain/export.h"

typedef struct
{
  char *path;
  ScExportSpec spec;
} ScOutputRequest;

typedef struct
{
  GStrv inputs;
  char *seeds;
  GArray *outputs; /* of ScOutputRequest */
  ScDeviceChoice device;
  gboolean json;
  gboolean list_devices;
  gboolean version;

  /*< private >*/
  GHashTable *settings; /* from a parameter's flag to its text */
} ScOptions;

/* Every error is one of usage. */
ScOptions *sc_options_parse (int argc, char **argv, GError **error);
void sc_options_free (ScOptions *options);

/* Lays the flags over the document's settings, and refuses those that would have no effect. */
gboolean sc_options_apply (const ScOptions *options, ScDocument *document, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScOptions, sc_options_free)
