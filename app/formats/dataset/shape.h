/* A piece of an object as a data set describes it. It has pixels only once the image's size is
 * known. */
#pragma once

#include "app/formats/dataset/polygon.h"
#include "gpu/labels/region.h"

typedef enum
{
  SC_SHAPE_REGION,
  SC_SHAPE_POLYGON,
  SC_SHAPE_BOX, /* two corners round an object, which is for the model to find */
  /* labelme's, in which a vertex stands for its pixel. */
  SC_SHAPE_INCLUSIVE_POLYGON,
  SC_SHAPE_RECTANGLE,
  SC_SHAPE_CIRCLE, /* the centre and a point of the rim */
  SC_SHAPE_BITMAP, /* at its first vertex */
} ScShapeKind;

typedef struct
{
  ScShapeKind kind;
  GArray *vertices;
  gboolean is_relative; /* they are fractions of the image's width and height */
  ScRegion *region;
  GBytes *bitmap; /* an image file */
  guint object;   /* its place among the image's objects */
} ScShape;

void sc_shape_clear (ScShape *shape);

/* Replaces *region. A box gives its rectangle. */
gboolean sc_shape_fill (const ScShape *shape, int width, int height, ScRegion **region,
                        GError **error);
