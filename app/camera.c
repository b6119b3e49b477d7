#include "app/camera.h"

#include <math.h>

#define MAX_ZOOM 64.0
#define MAX_FITTED_ZOOM 8.0
#define FIT_MARGIN 12

static double
fitted_zoom (const ScCamera *camera)
{
  const ScViewport *viewport = &camera->viewport;
  double margins = 2.0 * FIT_MARGIN * camera->scale;
  double across = MAX (viewport->width - margins, 1) / MAX (camera->image_width, 1);
  double down = MAX (viewport->height - margins, 1) / MAX (camera->image_height, 1);

  return MIN (MIN (across, down), MAX_FITTED_ZOOM);
}

/* The corner is a whole device pixel, so that 100% is exact and panning never blurs. */
static void
update (ScCamera *camera)
{
  ScViewport *viewport = &camera->viewport;

  if (camera->fitting)
    {
      viewport->zoom = fitted_zoom (camera);
      camera->centre_x = camera->image_width / 2.0;
      camera->centre_y = camera->image_height / 2.0;
    }
  camera->centre_x = CLAMP (camera->centre_x, 0, camera->image_width);
  camera->centre_y = CLAMP (camera->centre_y, 0, camera->image_height);
  viewport->left = (int) floor (viewport->width / 2.0 - camera->centre_x * viewport->zoom + 0.5);
  viewport->top = (int) floor (viewport->height / 2.0 - camera->centre_y * viewport->zoom + 0.5);
}

void
sc_camera_set_image (ScCamera *camera, int width, int height)
{
  camera->image_width = width;
  camera->image_height = height;
  sc_camera_fit (camera);
}

void
sc_camera_set_frame (ScCamera *camera, int width, int height, double scale)
{
  camera->viewport.width = width;
  camera->viewport.height = height;
  camera->viewport.scale = MAX ((int) lround (scale), 1);
  camera->scale = scale;
  update (camera);
}

void
sc_camera_fit (ScCamera *camera)
{
  camera->fitting = TRUE;
  update (camera);
}

void
sc_camera_zoom_to (ScCamera *camera, double zoom, double x, double y)
{
  ScViewport *viewport = &camera->viewport;

  zoom = CLAMP (zoom, MIN (fitted_zoom (camera), 1.0) / 2, MAX_ZOOM);
  camera->centre_x += (x - viewport->width / 2.0) * (1 / viewport->zoom - 1 / zoom);
  camera->centre_y += (y - viewport->height / 2.0) * (1 / viewport->zoom - 1 / zoom);
  viewport->zoom = zoom;
  camera->fitting = FALSE;
  update (camera);
}

void
sc_camera_pan (ScCamera *camera, double dx, double dy)
{
  camera->centre_x -= dx / camera->viewport.zoom;
  camera->centre_y -= dy / camera->viewport.zoom;
  camera->fitting = FALSE;
  update (camera);
}

void
sc_camera_pixel_at (const ScCamera *camera, double x, double y, int *pixel_x, int *pixel_y)
{
  const ScViewport *viewport = &camera->viewport;

  *pixel_x = (int) floor ((floor (x) + 0.5 - viewport->left) / viewport->zoom);
  *pixel_y = (int) floor ((floor (y) + 0.5 - viewport->top) / viewport->zoom);
}
