/* Noise is the floor under a survey's squares. It is taken to be a curve over brightness times a
 * spectrum, and each is measured with the other given. */
#pragma once

#include "gpu/noise/survey.h"

typedef struct
{
  float curve[SC_NOISE_KNOTS];
  float spectra[3][SC_NOISE_BANDS];
} ScFloor;

/* Each band is the mean of the `share` of squares that are calmest in the other bands. */
void sc_floor_fit_spectra (ScFloor *floor, const ScSurvey *survey, float share);
/* Also gives the range of the knots that had squares. */
void sc_floor_fit_curve (ScFloor *floor, const ScSurvey *survey, int *first_knot, int *last_knot);

/* A square's mean energy in some bands of a channel, as a multiple of the floor's. */
float sc_floor_excess (const ScFloor *floor, const ScSquare *square, int channel, int first_band,
                       int end_band);
