/* Comes before every kernel's file. CUDA 12 makes a macro of an attribute that GLib tests for. */
#pragma once

#pragma push_macro("__noinline__")
#undef __noinline__
#include <glib.h>
#pragma pop_macro("__noinline__")
