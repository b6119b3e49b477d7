/* One image's objects, as the writers of data sets take them. */
#pragma once

#include "app/document/object.h"

typedef struct
{
  const ScObject *object;
  ScRegion *region; /* never empty */
  const char *class_name;
  int class_number; /* from 1 */
} ScSampleObject;

typedef struct
{
  const char *image; /* its name in the set */
  int width, height;
  const ScSampleObject *objects;
  int n_objects;
} ScSample;
