#include "gpu/view/objects.h"

#include "gpu/view/layer.h"

void
sc_objects_overlay_clear (ScObjectsOverlay *overlay)
{
  sc_buffer_take (&overlay->coverage, NULL);
  sc_buffer_take (&overlay->paint, NULL);
}

static gboolean
is_current (const ScObjectsOverlay *overlay, const ScScene *scene, const ScViewport *viewport)
{
  const ScViewport *drawn = &overlay->viewport;

  return overlay->paint != NULL && overlay->ids_serial == scene->ids->serial
         && overlay->colors_serial == scene->id_colors->serial && drawn->width == viewport->width
         && drawn->height == viewport->height && drawn->left == viewport->left
         && drawn->top == viewport->top && drawn->zoom == viewport->zoom
         && drawn->scale == viewport->scale;
}

void
sc_objects_overlay_update (ScObjectsOverlay *overlay, ScDevice *device, const ScScene *scene,
                           const ScViewport *viewport)
{
  if (is_current (overlay, scene, viewport))
    return;

  sc_objects_overlay_clear (overlay);
  *overlay = (ScObjectsOverlay){
    sc_buffer_new (device, viewport->width, viewport->height, 1, SC_ELEMENT (uint8_t)),
    sc_buffer_new (device, viewport->width, viewport->height, 1, SC_ELEMENT (ScTexel)),
    scene->ids->serial,
    scene->id_colors->serial,
    *viewport,
  };

  g_autoptr (ScBuffer) samples =
      sc_buffer_new (device, viewport->width, viewport->height, 1, SC_ELEMENT (ScObjectSample));
  ScRect part = sc_viewport_project (viewport, sc_buffer_bounds (scene->ids));
  if (part.width == 0 || part.height == 0 || sc_device_failed (device))
    return;

  int64_t step = llround (ldexp (1 / viewport->zoom, 32));
  ptrdiff_t corner = sc_index (part.x, part.y, viewport->width);
  ScSampleObjectsJob sample = {
    .width = part.width,
    .height = part.height,
    .across = { part.x - viewport->left, step, scene->ids->width },
    .down = { part.y - viewport->top, step, scene->ids->height },
    .ids = scene->ids->data,
    .colors = scene->id_colors->data,
    .samples = samples->data,
  };
  ScOutlineObjectsJob outline = {
    .width = part.width,
    .height = part.height,
    .pitch = viewport->width,
    .reach = viewport->scale,
    .samples = samples->data,
    .colors = scene->id_colors->data,
    .coverage = (uint8_t *) overlay->coverage->data + corner,
    .paint = (ScTexel *) overlay->paint->data + corner,
  };
  device->backend->view->sample_objects (device, &sample);
  device->backend->view->outline_objects (device, &outline);
}
