#include "gpu/cut/cut.h"

#include "gpu/cut/box.h"
#include "gpu/cut/parts.h"

#define COLOR_WEIGHT 0.3f
#define DISTANCE_WEIGHT 6.0f
#define OBJECT_BIAS 0.6f

/* What a model was fitted to. */
typedef struct
{
  guint image, seeds, mask; /* buffer serials */
  ScRect box;
} Marks;

/* The cut at one size. */
typedef struct
{
  ScGraph *graph;
  guint image_serial;
  ScBuffer *flow;
  Marks fitted_to;
  ScBuffer *model_seeds;
  int64_t energy;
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
clear_level (Level *level)
{
  g_clear_pointer (&level->graph, sc_graph_free);
  sc_buffer_unref (level->flow);
  sc_buffer_unref (level->model_seeds);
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
  g_clear_pointer (&cut->full.graph, sc_graph_free);
  cut->full.image_serial = 0;
  if (cut->full.flow != NULL && !sc_device_is_cpu (cut->full.flow->device))
    sc_buffer_take (&cut->full.flow, NULL);
}

void
sc_cut_drop_weights (ScCut *cut)
{
  if (cut->full.graph != NULL)
    sc_graph_drop_weights (cut->full.graph);
}

static Marks
marks_of (const ScCutRequest *request)
{
  return (Marks){ request->image->serial, request->seeds->serial, sc_buffer_serial (request->mask),
                  request->box };
}

static gboolean
marks_equal (Marks one, Marks other)
{
  return memcmp (&one, &other, sizeof one) == 0;
}

static void
build_graph (Level *level, const ScCutRequest *request)
{
  const ScBuffer *image = request->image;

  if (level->image_serial != image->serial)
    {
      g_clear_pointer (&level->graph, sc_graph_free);
      level->graph = sc_graph_new (image, request->alpha, request->to_lab);
      level->image_serial = image->serial;
    }
  if (level->flow == NULL || level->flow->width != image->width
      || level->flow->height != image->height)
    sc_buffer_take (&level->flow, sc_buffer_new_zeroed (image->device, image->width, image->height,
                                                        1, SC_ELEMENT (ScEdges)));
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
  small.keep_model = FALSE;
  return small;
}

static gboolean
update_guess (ScCut *cut, const ScCutRequest *request, const ScWatch *watch)
{
  if (request->box.width == 0 || request->mask != NULL)
    {
      sc_buffer_take (&cut->guess, NULL);
      return TRUE;
    }
  if (cut->guess != NULL
      && (request->keep_model || marks_equal (cut->guessed_from, marks_of (request))))
    return TRUE;

  ScCutRequest small = reduce (cut, request);
  g_autoptr (ScBuffer) seeds = small.seeds;
  build_graph (&cut->coarse, &small);
  sc_buffer_take (&cut->guess, sc_box_guess (cut->coarse.graph, seeds, small.box, watch));
  cut->guessed_from = marks_of (request);
  return cut->guess != NULL;
}

static void
tidy (const Level *level, const ScCutRequest *request, const ScBuffer *hard_seeds,
      const ScBuffer *mask)
{
  ScDevice *device = mask->device;
  const ScBuffer *anchors = request->box.width > 0 ? level->model_seeds : hard_seeds;

  /* At locality 0 finding the look-alikes is the point, and an imported mask has parts of its own.
   */
  if (request->drop_loose_parts && request->locality > 0 && request->mask == NULL)
    device->backend->parts->flip_loose (
        device,
        &(ScPartsJob){ mask->width, mask->height, SC_SEED_OBJECT, anchors->data, mask->data });
  if (request->fill_holes)
    device->backend->parts->flip_loose (device, &(ScPartsJob){ mask->width, mask->height,
                                                               SC_SEED_BACKGROUND, hard_seeds->data,
                                                               mask->data });
}

static ScBuffer *
solve (Level *level, const ScCutRequest *request, const ScBuffer *guess, const ScWatch *watch)
{
  const ScBuffer *image = request->image;
  gboolean boxed = request->box.width > 0;
  g_autoptr (ScBuffer) hard_seeds =
      boxed ? sc_box_seeds (request->seeds, request->box, NULL) : sc_buffer_ref (request->seeds);
  g_autoptr (ScBuffer) mask =
      sc_buffer_new (image->device, image->width, image->height, 1, SC_ELEMENT (uint8_t));

  build_graph (level, request);
  if (!sc_watch_proceed (watch, 0))
    return NULL;
  if (!sc_graph_is_fitted (level->graph)
      || (!marks_equal (level->fitted_to, marks_of (request)) && !request->keep_model))
    {
      sc_buffer_take (&level->model_seeds, guess != NULL
                                               ? sc_box_seeds (request->seeds, request->box, guess)
                                               : sc_buffer_ref (hard_seeds));
      sc_graph_fit (level->graph, level->model_seeds, request->mask,
                    request->has_background
                        || (boxed && !sc_rect_equal (request->box, sc_buffer_bounds (image))));
      /* A guess that was kept through a stroke is out of date. */
      level->fitted_to = request->keep_model ? (Marks){ 0 } : marks_of (request);
    }
  if (!sc_watch_proceed (watch, 0))
    return NULL;
  sc_graph_set_smoothness (level->graph, request->smoothness);
  sc_graph_set_terminals (
      level->graph, hard_seeds,
      (ScPulls){ COLOR_WEIGHT, DISTANCE_WEIGHT * request->locality, OBJECT_BIAS });

  if (!sc_watch_proceed (watch, 0)
      || !sc_graph_solve (level->graph, level->flow, mask, watch, &level->energy))
    return NULL;
  tidy (level, request, hard_seeds, mask);
  return sc_device_failed (image->device) ? NULL : g_steal_pointer (&mask);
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
  return cut->full.graph;
}

int64_t
sc_cut_get_energy (const ScCut *cut)
{
  return cut->full.energy;
}
