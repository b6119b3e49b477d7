#pragma once

/* Sets up the locale, translations and libvips. Call it first, on the main thread. */
void sc_init (const char *program);
