/* The values of a seed plane, as stroke files store them too. They are also bits, since a cell of
 * a reduced plane can hold both. */
#pragma once

typedef enum
{
  SC_SEED_NONE = 0,
  SC_SEED_OBJECT = 1,
  SC_SEED_BACKGROUND = 2,
} ScSeed;

/* The values of a mask that a cut starts from. The undecided supply no colors. */
typedef enum
{
  SC_OPINION_BACKGROUND = 0,
  SC_OPINION_UNDECIDED = 128,
  SC_OPINION_OBJECT = 255,
} ScOpinion;
