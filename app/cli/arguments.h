/* The command line's flags, and the reading of their values. */
#pragma once

#include "app/cli/options.h"

/* Every error is one of usage. */
ScOptions *sc_arguments_parse (int argc, char **argv, GError **error);
