/* libFuzzer's entry point. `build-aux/check fuzz` builds and runs the targets. */

#pragma once

#include <glib.h>

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);
