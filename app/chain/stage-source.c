#include "app/chain/stage-source.h"

#include "app/formats/image/profile.h"

static ScBuffer *
upload_lattice (ScDevice *device, GBytes *lattice)
{
  if (lattice == NULL)
    return NULL;
  return sc_buffer_new_from_host (device, SC_LATTICE_NODES, 1, 1, SC_ELEMENT (ScColor),
                                  g_bytes_get_data (lattice, NULL));
}

void
sc_source_stage_load (ScSourceStage *stage, ScImage *image, ScDevice *device)
{
  stage->image = sc_image_ref (image);
  stage->planes = sc_pixels_unpack (device, image->width, image->height, &image->format,
                                    g_bytes_get_data (image->samples, NULL), &stage->alpha);
  stage->host_to_display = sc_profile_lattice (image->profile, SC_PROFILE_TO_SRGB);
  stage->host_to_lab = sc_profile_lattice (image->profile, SC_PROFILE_TO_LAB);
  stage->to_display = upload_lattice (device, stage->host_to_display);
  stage->to_lab = upload_lattice (device, stage->host_to_lab);
}

void
sc_source_stage_clear (ScSourceStage *stage)
{
  g_clear_pointer (&stage->image, sc_image_unref);
  sc_buffer_unref (stage->planes);
  sc_buffer_unref (stage->alpha);
  sc_buffer_unref (stage->to_lab);
  sc_buffer_unref (stage->to_display);
  g_bytes_unref (stage->host_to_lab);
  g_bytes_unref (stage->host_to_display);
  *stage = (ScSourceStage){ 0 };
}
