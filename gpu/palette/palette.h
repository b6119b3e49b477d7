/* The palette stage: k-means on an image's colours, and the image painted with the result. Sums are
 * integers, so runs repeat and both back ends agree. */
#pragma once

#include "gpu/core/watch.h"
#include "gpu/palette/nearest.h"
#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

#define SC_MAX_COLORS 256

/* What k-means found. These entries decide which pixels belong together. */
typedef struct
{
  int count;
  int n_locked;   /* these come first; the others follow from dark to light */
  gboolean exact; /* every visible colour of the image is among them */
  ScColor colors[SC_MAX_COLORS];
  uint8_t inks[SC_MAX_COLORS]; /* the palette's colour that each is painted with */
  uint8_t recolored[SC_MAX_COLORS];
} ScFitted;

/* The inks: the fitted entries after recoloring, in their order. */
typedef struct
{
  int count;
  int n_locked;   /* these come first, and hold a locked entry each */
  gboolean exact; /* painting changes no visible pixel */
  ScColor colors[SC_MAX_COLORS];
  uint32_t pixels[SC_MAX_COLORS]; /* the visible ones that have each colour */
  double squared_error;           /* the mean over visible samples */
  ScFitted fitted;
} ScPalette;

typedef struct
{
  ScBuffer *image;
  ScBuffer *alpha;            /* may be NULL; fully transparent pixels do not vote */
  const ScBuffer *to_lab;     /* NULL compares the working colours themselves */
  const ScColor *host_to_lab; /* the same lattice */
  gboolean whole_levels;      /* the colours will be stored in 8 bits */
  int k;
  ScMetric metric;
  gboolean dither;
  const ScColor *locked;
  int n_locked; /* at most k */
} ScPaletteRequest;

typedef struct
{
  ScBuffer *entries; /* planes of SC_MAX_COLORS; in colour if the image or an ink is */
  ScBuffer *indices; /* a byte a pixel */
} ScPainting;

/* Keeps an image's colours summed up, so that another k does not read the pixels to fit. */
typedef struct ScQuantizer ScQuantizer;

ScQuantizer *sc_quantizer_new (void);
void sc_quantizer_free (ScQuantizer *quantizer);

/* Both return FALSE if cancelled or if the device fails. A palette has fewer than k colours only
 * if the image has. Painting fills in its pixel counts and its error, and replaces the buffers. */
gboolean sc_quantizer_fit (ScQuantizer *quantizer, const ScPaletteRequest *request,
                           const ScWatch *watch, ScPalette *palette);
gboolean sc_palette_paint (ScPalette *palette, const ScPaletteRequest *request,
                           const ScWatch *watch, ScPainting *painting);

/* Painting in its two steps. The first gives each pixel's ink, or NULL as above. The second takes
 * over the caller's reference to such a buffer. */
ScBuffer *sc_palette_assign (const ScPalette *palette, const ScPaletteRequest *request,
                             const ScWatch *watch);
gboolean sc_palette_paint_indices (ScPalette *palette, const ScPaletteRequest *request,
                                   ScBuffer *indices, ScPainting *painting);

void sc_painting_clear (ScPainting *painting);

/* In dB; infinite for a palette without error. */
static inline double
sc_palette_psnr (const ScPalette *palette)
{
  return palette->exact ? INFINITY : 10 * log10 (255.0 * 255.0 / palette->squared_error);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScQuantizer, sc_quantizer_free)

G_END_DECLS
