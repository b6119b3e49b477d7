/* A plane of floats on the host, with filters that run on a CPU device's threads. Beyond its border
 * it repeats its last values. */
#pragma once

#include "gpu/core/device.h"

typedef struct
{
  int width, height;
  float *values; /* NULL if memory was short, which these functions pass on */
} ScField;

ScField sc_field_new (int width, int height);
void sc_field_clear (ScField *field);

/* Each value is the mean of `cell` by `cell` of the field's. */
ScField sc_field_shrink (ScDevice *cpu, const ScField *field, int cell);
/* Writes a row of what was shrunk, by bilinear interpolation. */
void sc_field_enlarge_row (const ScField *field, int cell, int y, int width, float *row);

ScField sc_field_blur (ScDevice *cpu, const ScField *field, double sigma);
/* The least and the greatest value in the square of that reach. */
ScField sc_field_erode (ScDevice *cpu, const ScField *field, int reach);
ScField sc_field_dilate (ScDevice *cpu, const ScField *field, int reach);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScField, sc_field_clear)
