#include "gpu/view/view.h"

#include "gpu/view/layer.h"
#include "gpu/view/objects.h"
#include "gpu/view/tone.h"

#define FAR_ZOOM 0.49

typedef enum
{
  LAYER_SOURCE,
  LAYER_DENOISED,
  LAYER_PICTURE,
  LAYER_NOISE,
  LAYER_PATCH,
  LAYER_PAINTED_PATCH,
  LAYER_MASK,
  LAYER_MATTE,
  LAYER_HIGHLIGHT,
  LAYER_STROKES,
  LAYER_BACKING,
  LAYER_SHADOW,
  N_LAYERS,
} LayerId;

struct ScView
{
  ScDevice *device;
  const ScViewOps *ops;
  ScLayer layers[N_LAYERS];
  ScObjectsOverlay others;
  ScTone tone;

  /* Of the frame that is being composed. */
  const ScScene *scene;
  const ScViewport *viewport;
  GPtrArray *drawn;
  guint used_layers;
};

ScView *
sc_view_new (ScDevice *device)
{
  ScView *view = g_new0 (ScView, 1);

  view->device = sc_device_ref (device);
  view->ops = device->backend->view;
  view->drawn = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_buffer_unref);
  return view;
}

void
sc_view_free (ScView *view)
{
  for (int id = 0; id < N_LAYERS; id++)
    sc_layer_clear (&view->layers[id]);
  sc_objects_overlay_clear (&view->others);
  sc_tone_clear (&view->tone);
  g_ptr_array_unref (view->drawn);
  sc_device_unref (view->device);
  g_free (view);
}

/* From afar the first level is never drawn, and a GPU makes it again in no time. */
static gboolean
needs_first_level (const ScView *view, LayerId id, int width)
{
  return sc_device_is_cpu (view->device) || view->viewport->zoom > FAR_ZOOM
         || width != view->scene->source->width || id == LAYER_BACKING || id == LAYER_SHADOW;
}

/* Returns texels for the caller to fill, or NULL if the layer is made from these already. */
static void *
renew (ScView *view, LayerId id, const ScBuffer *input, guint variant, int channels)
{
  ScLayer *layer = &view->layers[id];
  if (!sc_layer_empty_if_stale (layer, (guint64) variant << 32 | input->serial,
                                needs_first_level (view, id, input->width)))
    return NULL;

  sc_layer_store (layer, sc_buffer_new (view->device, input->width, input->height, channels,
                                        SC_ELEMENT (uint8_t)));
  return layer->levels[0]->data;
}

static ScBuffer *
draw_on (ScView *view, LayerId id, ScRect area)
{
  ScLayer *layer = &view->layers[id];
  ScRect image = sc_buffer_bounds (view->scene->source);
  ScBuffer *drawn =
      (sc_rect_equal (sc_rect_intersect (area, image), image)
           ? sc_buffer_new
           : sc_buffer_new_zeroed) (view->device, view->viewport->width, view->viewport->height,
                                    layer->channels, SC_ELEMENT (uint8_t));

  sc_layer_draw (layer, area, view->viewport, drawn);
  if (!needs_first_level (view, id, layer->width))
    sc_layer_drop_first (layer);
  g_ptr_array_add (view->drawn, drawn);
  view->used_layers |= 1u << id;
  return drawn;
}

static ScBuffer *
draw (ScView *view, LayerId id)
{
  return draw_on (view, id, sc_buffer_bounds (view->scene->source));
}

static void
update_colors (ScView *view, LayerId id, ScPicture picture, const ScBuffer *alpha)
{
  const ScScene *scene = view->scene;
  const ScBuffer *pixels = sc_picture_pixels (picture);
  ScColorLayerJob job = { pixels->width,
                          pixels->height,
                          sc_planes_of (picture.colors),
                          .alpha = sc_buffer_data (alpha),
                          .texels = renew (view, id, pixels,
                                           2 * sc_buffer_serial (view->tone.lattice), 4),
                          .indices = sc_buffer_data (picture.indices) };

  /* A grey image's profile says nothing about colours that a palette has brought in. */
  if (picture.colors->channels == scene->source->channels)
    job.to_display = sc_buffer_data (view->tone.lattice);
  if (job.texels != NULL)
    view->ops->color_layer (view->device, &job);
}

/* Stages that are off share their input's layer. */
static const ScTexel *
draw_colors (ScView *view, ScPicture picture)
{
  const ScScene *scene = view->scene;
  LayerId id = picture.colors == scene->source     ? LAYER_SOURCE
               : picture.colors == scene->denoised ? LAYER_DENOISED
                                                   : LAYER_PICTURE;

  update_colors (view, id, picture, scene->alpha);
  return draw (view, id)->data;
}

static void
draw_patch_over_last (ScView *view, LayerId id)
{
  view->used_layers |= 1u << id;
  sc_layer_draw (&view->layers[id], view->scene->patch.area, view->viewport,
                 view->drawn->pdata[view->drawn->len - 1]);
}

static const ScTexel *
draw_patched (ScView *view, ScPicture picture)
{
  const ScPatch *patch = &view->scene->patch;
  const ScTexel *texels = draw_colors (view, picture);
  gboolean is_painted = picture.indices != NULL && patch->indices != NULL;
  LayerId id = is_painted ? LAYER_PAINTED_PATCH : LAYER_PATCH;

  if (patch->denoised == NULL)
    return texels;
  update_colors (view, id,
                 is_painted ? (ScPicture){ picture.colors, patch->indices }
                            : (ScPicture){ patch->denoised },
                 patch->alpha);
  draw_patch_over_last (view, id);
  return texels;
}

static void
update_noise (ScView *view, LayerId id, const ScBuffer *source, const ScBuffer *denoised,
              const ScBuffer *alpha)
{
  ScColorLayerJob job = { source->width,          source->height,
                          sc_planes_of (source),  sc_planes_of (denoised),
                          sc_buffer_data (alpha), .texels = renew (view, id, denoised, 1, 4) };

  if (job.texels != NULL)
    view->ops->color_layer (view->device, &job);
}

static const ScTexel *
draw_noise (ScView *view)
{
  const ScScene *scene = view->scene;

  update_noise (view, LAYER_NOISE, scene->source, scene->denoised, scene->alpha);

  const ScTexel *texels = draw (view, LAYER_NOISE)->data;

  if (scene->patch.denoised != NULL)
    {
      update_noise (view, LAYER_PATCH, scene->patch.source, scene->patch.denoised,
                    scene->patch.alpha);
      draw_patch_over_last (view, LAYER_PATCH);
    }
  return texels;
}

static const uint8_t *
draw_mask (ScView *view, ScBuffer *mask)
{
  ScLayer *layer = &view->layers[LAYER_MASK];

  if (sc_layer_empty_if_stale (layer, mask->serial,
                               needs_first_level (view, LAYER_MASK, mask->width)))
    sc_layer_store (layer, sc_buffer_ref (mask));
  return draw (view, LAYER_MASK)->data;
}

static void
update_opacities (ScView *view, LayerId id, const ScBuffer *plane, const ScBuffer *divisor)
{
  ScMatteLayerJob job = { plane->width, plane->height, plane->data, sc_buffer_data (divisor),
                          renew (view, id, plane, 0, 1) };

  if (job.texels != NULL)
    view->ops->matte_layer (view->device, &job);
}

static const uint8_t *
draw_matte (ScView *view)
{
  update_opacities (view, LAYER_MATTE, view->scene->matte, view->scene->alpha);
  return draw (view, LAYER_MATTE)->data;
}

static void
draw_backing (ScView *view, ScShadeJob *job)
{
  const ScBacking *backing = &view->scene->backing;
  ScRect image = sc_buffer_bounds (view->scene->source);

  if (backing->ground != NULL)
    {
      ScBox place = sc_backing_place_ground (backing, image, sc_box_of (image));

      update_colors (view, LAYER_BACKING, (ScPicture){ backing->ground }, NULL);
      job->backing = draw_on (view, LAYER_BACKING,
                              (ScRect){ (int) place.x, (int) place.y, (int) ceil (place.width),
                                        (int) ceil (place.height) })
                         ->data;
    }
  if (backing->shadow != NULL)
    {
      update_opacities (view, LAYER_SHADOW, backing->shadow, NULL);
      job->shadow = draw_on (view, LAYER_SHADOW, backing->shadow_area)->data;
      job->shadow_opacity = sc_to_byte (255 * backing->shadow_opacity);
    }
}

static const uint8_t *
draw_highlight (ScView *view, int entry)
{
  const ScBuffer *indices = view->scene->indices;
  ScHighlightLayerJob job = { indices->width, indices->height, indices->data, entry,
                              renew (view, LAYER_HIGHLIGHT, indices, entry, 1) };

  if (job.texels != NULL)
    view->ops->highlight_layer (view->device, &job);
  return draw (view, LAYER_HIGHLIGHT)->data;
}

static const uint8_t *
draw_strokes (ScView *view)
{
  const ScBuffer *seeds = view->scene->seeds;
  ScStrokeLayerJob job = { seeds->width, seeds->height, seeds->data,
                           renew (view, LAYER_STROKES, seeds, 0, 2) };

  if (job.texels != NULL)
    view->ops->stroke_layer (view->device, &job);
  return draw (view, LAYER_STROKES)->data;
}

static void
draw_objects (ScView *view, ScShadeJob *job)
{
  sc_objects_overlay_update (&view->others, view->device, view->scene, view->viewport);
  job->others = view->others.coverage->data;
  job->others_paint = view->others.paint->data;
  job->coverage = job->mask = draw_mask (view, view->scene->selected_mask);
}

static void
draw_result (ScView *view, ScShadeJob *job)
{
  const ScScene *scene = view->scene;
  ScViewMode mode = scene->mask != NULL ? job->settings.mode : SC_VIEW_OVERLAY;
  /* Over the old background the fringe is right as it is. */
  ScPicture denoised = { scene->denoised };
  ScPicture picture =
      mode == SC_VIEW_CUTOUT || scene->indices != NULL ? sc_scene_final_picture (scene) : denoised;

  job->picture = draw_patched (view, picture);
  if (scene->mask != NULL && mode == SC_VIEW_OVERLAY && picture.colors != scene->denoised)
    job->ground = draw_patched (view, denoised);
  if (scene->mask != NULL && scene->ids != NULL && mode == SC_VIEW_OVERLAY)
    draw_objects (view, job);
  else if (scene->mask != NULL)
    {
      job->mask = draw_mask (view, scene->mask);
      job->coverage = scene->matte != NULL && mode != SC_VIEW_MASK ? draw_matte (view) : job->mask;
    }
  if (mode == SC_VIEW_CUTOUT || scene->mask == NULL)
    draw_backing (view, job);
  if (scene->indices != NULL && job->settings.highlight > 0)
    job->highlight = draw_highlight (view, job->settings.highlight - 1);
  if (scene->seeds != NULL && mode == SC_VIEW_OVERLAY)
    job->strokes = draw_strokes (view);
}

ScBuffer *
sc_view_compose (ScView *view, const ScScene *scene, const ScViewSettings *settings)
{
  const ScViewport *viewport = &settings->viewport;
  ScBuffer *frame =
      sc_buffer_new (view->device, viewport->width, viewport->height, 4, SC_ELEMENT (uint8_t));
  ScShadeJob job = { frame->width,
                     frame->height,
                     sc_viewport_project (viewport, sc_buffer_bounds (scene->source)),
                     *settings,
                     .selected_rgb = scene->selected_rgb,
                     .frame = frame->data };

  view->scene = scene;
  view->viewport = viewport;
  sc_tone_update (&view->tone, view->device, scene->to_display, &settings->contrast);
  if (settings->split > 0)
    job.source = draw_colors (view, (ScPicture){ scene->source });
  if (settings->show_noise && scene->denoised != scene->source)
    job.picture = draw_noise (view);
  else
    draw_result (view, &job);
  view->ops->shade (view->device, &job);
  g_ptr_array_set_size (view->drawn, 0);
  for (int id = 0; id < N_LAYERS; id++)
    if ((view->used_layers >> id & 1) == 0)
      sc_layer_clear (&view->layers[id]);
  if (job.others == NULL)
    sc_objects_overlay_clear (&view->others);
  view->used_layers = 0;
  return frame;
}
