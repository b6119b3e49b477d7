/* Zoom and pan. Positions in the frame are in device pixels; positions in the image are continuous,
 * so that pixel (x, y) reaches from x to x + 1. */
#pragma once

#include "gpu/view/view.h"

typedef struct
{
  int image_width, image_height;
  ScViewport viewport;
  double scale;     /* device pixels a logical pixel; the viewport has it rounded */
  gboolean fitting; /* the zoom follows the frame's size */

  /*< private >*/
  double centre_x, centre_y; /* in the image */
} ScCamera;

void sc_camera_set_image (ScCamera *camera, int width, int height);
void sc_camera_set_frame (ScCamera *camera, int width, int height, double scale);
void sc_camera_fit (ScCamera *camera);
/* Keeps the image still under (x, y). */
void sc_camera_zoom_to (ScCamera *camera, double zoom, double x, double y);
void sc_camera_pan (ScCamera *camera, double dx, double dy);

/* The pixel shown at (x, y), which may lie outside the image. */
void sc_camera_pixel_at (const ScCamera *camera, double x, double y, int *pixel_x, int *pixel_y);
