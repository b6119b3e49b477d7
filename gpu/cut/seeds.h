/* The values of a seed plane, as stroke files store them too. They are also bits, since a cell of
 * a reduced plane can hold both. */
#pragma once

typedef enum
{
  SC_SEED_NONE = 0,
  SC_SEED_OBJECT = 1,
  SC_SEED_BACKGROUND = 2,
} ScSeed;
