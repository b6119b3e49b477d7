/* --download-model */
#pragma once

#include "app/cli/options.h"

gboolean sc_cli_download_model (const ScOptions *options, GError **error);
