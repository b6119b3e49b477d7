/* Turns the flags that name outputs into requests, and refuses those that do not go together. */
#pragma once

#include "app/cli/options.h"

/* As they were typed; NULL where they were not. */
typedef struct
{
  char *paths[SC_N_EXPORT_KINDS];
  char *bins, *format, *export;
  ScExportSpec spec; /* what all outputs share */
} ScOutputFlags;

/* Fills the options' `outputs` and `table`. They need at least one input. */
gboolean sc_requests_collect (ScOptions *options, ScOutputFlags *typed, GError **error);
