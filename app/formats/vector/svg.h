/* SVG files of flat areas. */
#pragma once

#include "app/formats/vector/plane.h"

typedef struct
{
  int number; /* of the ink, or the object's id */
  int rgb;
  const char *name, *class_name; /* of an object; the class may be NULL */
} ScSvgLayer;

typedef struct
{
  int width, height; /* the size that the file states */
  ScRect view;       /* in the plane's pixels; it may reach outside */
  int background;    /* 0xRRGGBB, or -1 for none */
  ScValuePlane plane;
  const ScSvgLayer *layers; /* for the values from 1 */
  int n_layers;
} ScDrawing;

/* One group an ink. */
GBytes *sc_svg_encode_poster (const ScDrawing *drawing, GError **error);
/* One path an object. */
GBytes *sc_svg_encode_objects (const ScDrawing *drawing, GError **error);
