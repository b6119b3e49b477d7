#include "gpu/cut/cut.h"

#include "gpu/cut/box.h"
#include "gpu/cut/parts.h"

#define OBJECT_BIAS 0.6f

/* What a guide was fitted to. */
typedef struct
{
  guint image, seeds, mask, logits; /* buffer serials */
  ScRect box;
} Marks;

/* The cut at one size. */
typedef struct
{
  ScFeatures *features;
  guint image_serial;

  int object; /* that the rest belongs to */
  ScGuide *guide;
  Marks fitted_to;
  ScBuffer *guide_seeds;
  ScGraph graph;
} Level;

struct ScCut
{
  Level full, coarse;

  guint reduced_serial; /* of the image that the next two come from */
  ScBuffer *coarse_image;
  ScBuffer *coarse_alpha;

  Marks guessed_from;
  ScBuffer *guess; /* of the object in the box */
};

ScCut *
sc_cut_new (void)
{
  return g_new0 (ScCut, 1);
}

static void
forget_image (Level *level)
{
  sc_graph_drop_weights (&level->graph);
  g_clear_pointer (&level->guide, sc_guide_free);
  g_clear_pointer (&level->features, sc_features_free);
  level->image_serial = 0;
}

static void
clear_level (Level *level)
{
  forget_image (level);
  sc_graph_clear (&level->graph);
  sc_buffer_unref (level->guide_seeds);
}

void
sc_cut_free (ScCut *cut)
{
  clear_level (&cut->full);
  clear_level (&cut->coarse);
  sc_buffer_unref (cut->coarse_image);
  sc_buffer_unref (cut->coarse_alpha);
  sc_buffer_unref (cut->guess);
  g_free (cut);
}

void
sc_cut_drop_graph (ScCut *cut)
{
  forget_image (&cut->full);
  if (cut->full.graph.flow != NULL && !sc_device_is_cpu (cut->full.graph.flow->device))
    sc_graph_clear (&cut->full.graph);
}

void
sc_cut_forget_object (ScCut *cut, int object)
{
  if (cut->full.object == object)
    {
      sc_graph_clear (&cut->full.graph);
      g_clear_pointer (&cut->full.guide, sc_guide_free);
    }
  if (cut->coarse.object == object)
    sc_buffer_take (&cut->guess, NULL);
}

void
sc_cut_drop_weights (ScCut *cut)
{
  sc_graph_drop_weights (&cut->full.graph);
  if (cut->full.features != NULL)
    sc_features_drop_edges (cut->full.features);
}

static Marks
marks_of (const ScCutRequest *request)
{
  return (Marks){ request->image->serial, request->seeds->serial, sc_buffer_serial (request->mask),
                  sc_buffer_serial (request->logits), request->box };
}

static gboolean
marks_equal (Marks one, Marks other)
{
  return memcmp (&one, &other, sizeof one) == 0;
}

static void
prepare_level (Level *level, const ScCutRequest *request)
{
  if (level->image_serial != request->image->serial)
    {
      forget_image (level);
      level->features = sc_features_new (request->image, request->alpha, request->to_lab);
      level->image_serial = request->image->serial;
    }
  /* Another object's flow would be a valid start, but a slow one. */
  if (level->object != request->object)
    {
      g_clear_pointer (&level->guide, sc_guide_free);
      sc_graph_clear (&level->graph);
      level->object = request->object;
    }
}

/* The caller releases the seeds and the mask of the result. */
static ScCutRequest
reduce (ScCut *cut, const ScCutRequest *request)
{
  ScRect whole = sc_buffer_bounds (request->image),
         coarse = sc_coarse_bounds (whole.width, whole.height);
  ScCutRequest small = *request;

  if (cut->reduced_serial != request->image->serial)
    {
      sc_buffer_take (&cut->coarse_image,
                      sc_pixels_shrink (request->image, whole, coarse.width, coarse.height));
      sc_buffer_take (&cut->coarse_alpha, request->alpha != NULL ? sc_pixels_shrink (
                                              request->alpha, whole, coarse.width, coarse.height)
                                                                 : NULL);
      cut->reduced_serial = request->image->serial;
    }
  small.image = cut->coarse_image;
  small.alpha = cut->coarse_alpha;
  small.seeds = sc_seeds_shrink (request->seeds);
  small.mask = request->mask != NULL ? sc_seeds_shrink (request->mask) : NULL;
  small.box = request->box.width > 0 ? sc_box_reduce (request->box, whole, coarse) : request->box;
  small.keep_guide = FALSE;
  return small;
}

static gboolean
update_guess (ScCut *cut, const ScCutRequest *request, const ScWatch *watch)
{
  if (request->box.width == 0 || request->mask != NULL || request->logits != NULL)
    {
      sc_buffer_take (&cut->guess, NULL);
      return TRUE;
    }
  if (cut->guess != NULL && cut->coarse.object == request->object
      && (request->keep_guide || marks_equal (cut->guessed_from, marks_of (request))))
    return TRUE;

  ScCutRequest small = reduce (cut, request);
  g_autoptr (ScBuffer) seeds = small.seeds;
  prepare_level (&cut->coarse, &small);
  sc_buffer_take (&cut->guess, sc_box_guess (cut->coarse.features, seeds, small.box, watch));
  cut->guessed_from = marks_of (request);
  return cut->guess != NULL;
}

static void
tidy (const Level *level, const ScCutRequest *request, const ScBuffer *hard_seeds,
      const ScBuffer *mask)
{
  ScDevice *device = mask->device;
  const ScBuffer *anchors = request->box.width > 0 ? level->guide_seeds : hard_seeds;

  /* At locality 0 finding the look-alikes is the point, and a mask or the network knows the
   * object's parts. */
  if (request->drop_loose_parts && request->locality > 0 && request->mask == NULL
      && request->logits == NULL)
    device->backend->parts->flip_loose (
        device,
        &(ScPartsJob){ mask->width, mask->height, SC_SEED_OBJECT, anchors->data, mask->data });
  if (request->fill_holes)
    device->backend->parts->flip_loose (device, &(ScPartsJob){ mask->width, mask->height,
                                                               SC_SEED_BACKGROUND, hard_seeds->data,
                                                               mask->data });
}

static void
fit_guide (Level *level, const ScCutRequest *request, ScBuffer *hard_seeds, const ScBuffer *guess)
{
  gboolean has_outside =
      request->box.width > 0 && !sc_rect_equal (request->box, sc_buffer_bounds (request->image));

  sc_buffer_take (&level->guide_seeds, guess != NULL
                                           ? sc_box_seeds (request->seeds, request->box, guess)
                                           : sc_buffer_ref (hard_seeds));
  g_clear_pointer (&level->guide, sc_guide_free);
  /* The outside of a box is no correction of the network, which has seen the box. */
  level->guide = request->logits != NULL
                     ? sc_guide_new_from_logits (level->features, request->seeds, request->logits)
                     : sc_guide_new_from_colors (level->features, level->guide_seeds, request->mask,
                                                 request->has_background || has_outside);
  /* A guess that was kept through a stroke is out of date. */
  level->fitted_to = request->keep_guide ? (Marks){ 0 } : marks_of (request);
}

static ScBuffer *
solve (Level *level, const ScCutRequest *request, const ScBuffer *guess, const ScWatch *watch)
{
  g_autoptr (ScBuffer) hard_seeds = request->box.width > 0
                                        ? sc_box_seeds (request->seeds, request->box, NULL)
                                        : sc_buffer_ref (request->seeds);

  prepare_level (level, request);
  if (!sc_watch_proceed (watch, 0))
    return NULL;
  if (level->guide == NULL
      || (!marks_equal (level->fitted_to, marks_of (request)) && !request->keep_guide))
    fit_guide (level, request, hard_seeds, guess);
  if (!sc_watch_proceed (watch, 0))
    return NULL;
  sc_graph_weigh (&level->graph, level->features, level->guide, hard_seeds,
                  (ScGuideWeights){ request->smoothness, request->locality, OBJECT_BIAS });

  g_autoptr (ScBuffer) mask =
      sc_watch_proceed (watch, 0) ? sc_graph_solve (&level->graph, watch) : NULL;
  if (mask == NULL)
    return NULL;
  tidy (level, request, hard_seeds, mask);
  return sc_device_failed (mask->device) ? NULL : g_steal_pointer (&mask);
}

ScBuffer *
sc_cut_run (ScCut *cut, const ScCutRequest *request, const ScWatch *watch)
{
  return update_guess (cut, request, watch) ? solve (&cut->full, request, cut->guess, watch) : NULL;
}

ScBuffer *
sc_cut_run_draft (ScCut *cut, const ScCutRequest *request, const ScWatch *watch)
{
  if (!update_guess (cut, request, watch))
    return NULL;

  ScCutRequest small = reduce (cut, request);
  ScBuffer *mask = solve (&cut->coarse, &small, cut->guess, watch);
  sc_buffer_unref (small.seeds);
  sc_buffer_unref (small.mask);
  return mask;
}

const ScGraph *
sc_cut_get_graph (const ScCut *cut)
{
  return &cut->full.graph;
}
