/* The spectra of small squares from all over an image. */
#pragma once

#include "gpu/noise/profile.h"

typedef struct
{
  float brightness;
  float clipped;                   /* the share of its samples at 0 or 255 */
  float energy[3][SC_NOISE_BANDS]; /* in opponent color; above 0, and unused in the first band */
} ScSquare;

typedef struct
{
  int channels;
  int blocks; /* of 8×8 pixels in a square */
  int count;  /* 0 for a tiny or transparent image, or if the device fails */
  ScSquare *squares;
} ScSurvey;

/* A band's energy where there is none. */
#define SC_SURVEY_FLOOR 1e-5f

/* Of the image halved `scale` times, without the squares that have a transparent pixel. */
ScSurvey sc_survey_take (const ScBuffer *image, const ScBuffer *alpha, int scale);
void sc_survey_clear (ScSurvey *survey);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScSurvey, sc_survey_clear)
