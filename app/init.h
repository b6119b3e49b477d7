#pragma once

/* Sets up the locale, translations and libvips. Call it first, on the main thread. */
void sc_init (const char *program);

/* The path that `relative` leads to from the running program's folder, if something is there. This
 * is how a program that is not installed finds its data. */
char *sc_find_beside_program (const char *relative);
