#include "gpu/view/view.h"

#include "gpu/view/layer.h"

typedef enum
{
  LAYER_PICTURE,
  LAYER_COVERAGE,
  LAYER_STROKES,
  N_LAYERS,
} LayerId;

struct ScView
{
  ScDevice *device;
  ScLayer layers[N_LAYERS];
};

ScView *
sc_view_new (ScDevice *device)
{
  ScView *view = g_new0 (ScView, 1);

  view->device = sc_device_ref (device);
  return view;
}

void
sc_view_free (ScView *view)
{
  for (int id = 0; id < N_LAYERS; id++)
    sc_layer_clear (&view->layers[id]);
  sc_device_unref (view->device);
  g_free (view);
}

static ScLayer *
color_layer (ScView *view, LayerId id, const ScScene *scene, const ScBuffer *image)
{
  ScLayer *layer = &view->layers[id];

  if (sc_layer_is_stale (layer, image->serial))
    {
      layer->levels[0] = sc_buffer_new (view->device, image->width, image->height, 4, 1);
      ScColorLayerJob job = { image->width,
                              image->height,
                              sc_planes_of (image),
                              sc_buffer_data (scene->alpha),
                              sc_buffer_data (scene->to_display),
                              layer->levels[0]->data };
      view->device->backend->view->color_layer (view->device, &job);
    }
  return layer;
}

static ScLayer *
coverage_layer (ScView *view, const ScScene *scene)
{
  ScLayer *layer = &view->layers[LAYER_COVERAGE];

  if (sc_layer_is_stale (layer, scene->mask->serial))
    layer->levels[0] = sc_buffer_ref (scene->mask);
  return layer;
}

static ScLayer *
stroke_layer (ScView *view, const ScBuffer *seeds)
{
  ScLayer *layer = &view->layers[LAYER_STROKES];

  if (sc_layer_is_stale (layer, seeds->serial))
    {
      layer->levels[0] = sc_buffer_new (view->device, seeds->width, seeds->height, 2, 1);
      view->device->backend->view->stroke_layer (
          view->device,
          &(ScStrokeLayerJob){ seeds->width, seeds->height, seeds->data, layer->levels[0]->data });
    }
  return layer;
}

static ScBuffer *
draw (ScView *view, ScLayer *layer, const ScScene *scene, const ScViewport *viewport)
{
  ScBuffer *drawn = sc_buffer_new (view->device, viewport->width, viewport->height,
                                   layer->levels[0]->channels, 1);

  sc_layer_draw (layer, sc_buffer_bounds (scene->source), viewport, drawn);
  return drawn;
}

ScBuffer *
sc_view_compose (ScView *view, const ScScene *scene, const ScViewSettings *settings)
{
  const ScViewport *viewport = &settings->viewport;
  gboolean show_strokes =
      scene->seeds != NULL && (settings->mode == SC_VIEW_OVERLAY || scene->mask == NULL);
  g_autoptr (ScBuffer) picture =
      draw (view, color_layer (view, LAYER_PICTURE, scene, scene->picture), scene, viewport);
  g_autoptr (ScBuffer) coverage =
      scene->mask != NULL ? draw (view, coverage_layer (view, scene), scene, viewport) : NULL;
  g_autoptr (ScBuffer) strokes =
      show_strokes ? draw (view, stroke_layer (view, scene->seeds), scene, viewport) : NULL;
  ScBuffer *frame = sc_buffer_new (view->device, viewport->width, viewport->height, 4, 1);

  ScShadeJob job = {
    .width = frame->width,
    .height = frame->height,
    .image = sc_viewport_project (viewport, sc_buffer_bounds (scene->source)),
    .settings = *settings,
    .picture = picture->data,
    .coverage = sc_buffer_data (coverage),
    .strokes = sc_buffer_data (strokes),
    .frame = frame->data,
  };
  view->device->backend->view->shade (view->device, &job);
  return frame;
}
