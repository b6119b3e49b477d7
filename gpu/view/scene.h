/* What the view is given: the planes to show, and how to show them. */
#pragma once

#include "gpu/finish/backing.h"

/* Blue and orange stay apart in every common colour blindness. */
#define SC_OBJECT_RGB 0x3584e4 /* of the first object */
#define SC_BACKGROUND_RGB 0xff7800

typedef enum
{
  SC_VIEW_OVERLAY,
  SC_VIEW_CUTOUT,
  SC_VIEW_MASK,
  SC_VIEW_MATTE,
} ScViewMode;

typedef enum
{
  SC_BACKDROP_CHECKERS,
  SC_BACKDROP_WHITE,
  SC_BACKDROP_BLACK,
} ScBackdrop;

/* A part of the image that is denoised before the rest, perhaps at a lower resolution. Its buffers
 * stand for the scene's of the same names. */
typedef struct
{
  ScRect area;
  ScBuffer *source, *alpha, *denoised, *indices;
} ScPatch;

/* What there is to show. All but `source`, `denoised` and `picture` may be NULL. */
typedef struct
{
  ScBuffer *source;
  ScBuffer *alpha;
  ScBuffer *to_display; /* a lattice of ScColor; NULL for sRGB */
  ScBuffer *denoised;   /* `source` if that stage is off */
  ScBuffer *picture;    /* the colours before the palette */
  ScBuffer *indices;    /* of the palette's entries */
  ScBuffer *entries;    /* NULL also where `picture` has no other colours */
  ScBuffer *seeds;      /* of the selected object */
  ScBuffer *mask;       /* of all objects; smaller than the image in a draft */
  ScBuffer *matte;      /* with `alpha` multiplied in; NULL in some drafts */
  ScPatch patch;
  ScBacking backing;

  /* The overlay tells objects apart by these, all or none. Without them it outlines `mask`. */
  ScBuffer *ids;           /* uint16_t */
  ScBuffer *id_colors;     /* a uint32_t for each id: 0xffRRGGBB, or 0 to leave it out */
  ScBuffer *selected_mask; /* may be as small as `mask` */
  int selected_rgb;
} ScScene;

/* The colours at the end of the chain. */
static inline ScPicture
sc_scene_final_picture (const ScScene *scene)
{
  ScPicture painted = { scene->entries, scene->indices }, plain = { scene->picture };

  return scene->entries != NULL ? painted : plain;
}

typedef struct
{
  int width, height; /* in device pixels */
  int left, top;     /* where the image's corner lies in the frame */
  double zoom;       /* device pixels an image pixel */
  int scale;         /* device pixels a logical pixel */
} ScViewport;

/* The working levels that show as black and as white. A color whose white is not above its black
 * shows as it is. */
typedef struct
{
  float black[3], white[3];
} ScContrast;

typedef struct
{
  ScViewport viewport;
  ScViewMode mode;
  ScBackdrop backdrop;
  gboolean show_noise; /* what denoising has removed, instead of `mode` */
  int split;           /* frame columns left of this show the source */
  int highlight;       /* a palette entry, counted from 1, or 0 */
  ScContrast contrast;
} ScViewSettings;
