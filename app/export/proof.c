#include "app/export/proof.h"

#include "app/export/download.h"
#include "app/formats/image/decode.h"
#include "app/formats/image/profile.h"
#include "gpu/devices/devices.h"
#include "gpu/finish/resample.h"

static ScImage *
show (const ScResampled *planes, GBytes *profile, GError **error)
{
  ScSampleFormat bytes = sc_sample_format (SC_SAMPLE_U8, 3, TRUE);
  ScImage *image =
      sc_export_download (planes->colors->device, (ScPicture){ planes->colors }, planes->alpha,
                          sc_buffer_bounds (planes->colors), (ScColor){ 0 }, &bytes, error);

  if (image != NULL && profile != NULL)
    sc_profile_convert_to_srgb (profile, &bytes, sc_image_edit_samples (image),
                                (gsize) image->width * image->height);
  return image;
}

gboolean
sc_proof_init (ScProof *proof, GBytes *contents, int longest_side, GError **error)
{
  g_autoptr (ScImage) image = sc_image_decode (contents, NULL, error);
  g_autoptr (ScDevice) device = image != NULL ? sc_device_open_cpu (0) : NULL;
  g_auto (ScResampled) whole = { 0 }, reduced = { 0 };
  float curve[SC_CURVE_NODES];

  if (device == NULL)
    return FALSE;
  whole.colors = sc_pixels_unpack (device, image->width, image->height, &image->format,
                                   g_bytes_get_data (image->samples, NULL), &whole.alpha);
  if ((proof->whole = show (&whole, image->profile, error)) == NULL)
    return FALSE;

  double scale = (double) longest_side / MAX (image->width, image->height);
  if (scale >= 1)
    {
      proof->reduced = sc_image_ref (proof->whole);
      return TRUE;
    }
  reduced = sc_resample (device, &(ScResampleRequest){ { whole.colors },
                                                       whole.alpha,
                                                       sc_profile_measure_curve (image, curve),
                                                       sc_box_of (sc_buffer_bounds (whole.colors)),
                                                       (int) ceil (scale * image->width),
                                                       (int) ceil (scale * image->height) });
  proof->reduced = show (&reduced, image->profile, error);
  return proof->reduced != NULL;
}

void
sc_proof_clear (ScProof *proof)
{
  g_clear_pointer (&proof->whole, sc_image_unref);
  g_clear_pointer (&proof->reduced, sc_image_unref);
}
