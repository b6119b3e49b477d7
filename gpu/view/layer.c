#include "gpu/view/layer.h"

void
sc_layer_clear (ScLayer *layer)
{
  for (int level = 0; level < SC_LAYER_LEVELS; level++)
    sc_buffer_take (&layer->levels[level], NULL);
}

gboolean
sc_layer_empty_if_stale (ScLayer *layer, guint64 key, gboolean needs_first)
{
  if (layer->key == key && (layer->levels[0] != NULL || (!needs_first && layer->levels[1] != NULL)))
    return FALSE;

  sc_layer_clear (layer);
  layer->key = key;
  return TRUE;
}

void
sc_layer_store (ScLayer *layer, ScBuffer *first)
{
  layer->levels[0] = first;
  layer->width = first->width;
  layer->height = first->height;
  layer->channels = first->channels;
}

void
sc_layer_drop_first (ScLayer *layer)
{
  if (layer->levels[1] != NULL)
    sc_buffer_take (&layer->levels[0], NULL);
}

static int
to_frame (int image_position, double zoom, int corner)
{
  return corner + (int) lround (image_position * zoom);
}

ScRect
sc_viewport_project (const ScViewport *viewport, ScRect area)
{
  int left = MAX (to_frame (area.x, viewport->zoom, viewport->left), 0);
  int top = MAX (to_frame (area.y, viewport->zoom, viewport->top), 0);
  int right = MIN (to_frame (area.x + area.width, viewport->zoom, viewport->left), viewport->width);
  int bottom =
      MIN (to_frame (area.y + area.height, viewport->zoom, viewport->top), viewport->height);

  return (ScRect){ left, top, MAX (right - left, 0), MAX (bottom - top, 0) };
}

static const ScBuffer *
get_level (ScLayer *layer, ScDevice *device, int wanted)
{
  for (int level = 1; level <= wanted; level++)
    if (layer->levels[level] == NULL)
      {
        const ScBuffer *from = layer->levels[level - 1];
        ScBuffer *half =
            sc_buffer_new (device, sc_div_up (from->width, 2), sc_div_up (from->height, 2),
                           from->channels, SC_ELEMENT (uint8_t));
        device->backend->view->halve (device, &(ScHalveJob){ half->width, half->height, from->width,
                                                             from->height, from->channels,
                                                             from->data, half->data });
        layer->levels[level] = half;
      }
  return layer->levels[wanted];
}

void
sc_layer_draw (ScLayer *layer, ScRect area, const ScViewport *viewport, ScBuffer *to)
{
  ScDevice *device = to->device;
  ScRect part = sc_viewport_project (viewport, area);
  if (part.width == 0 || part.height == 0 || sc_device_failed (device))
    return;

  double step_across = layer->width / (area.width * viewport->zoom);
  double step_down = layer->height / (area.height * viewport->zoom);
  int level = 0;
  while (level < SC_LAYER_LEVELS - 1 && ldexp (MAX (step_across, step_down), -level) > 2)
    level++;

  const ScBuffer *from = get_level (layer, device, level);
  ScResampleJob job = {
    .width = part.width,
    .height = part.height,
    .pitch = to->width,
    .channels = to->channels,
    .across = { part.x - to_frame (area.x, viewport->zoom, viewport->left),
                llround (ldexp (step_across, 32 - level)), from->width },
    .down = { part.y - to_frame (area.y, viewport->zoom, viewport->top),
              llround (ldexp (step_down, 32 - level)), from->height },
    .from = from->data,
    .to = (uint8_t *) to->data + sc_index (part.x, part.y, to->width) * to->channels,
  };
  device->backend->view->resample (device, &job);
}
