#include "config.h"

#include "app/formats/labels/trimap-file.h"

#include <glib/gi18n-lib.h>

#include "app/document/regroup.h"
#include "app/error.h"
#include "app/formats/labels/layer-file.h"
#include "app/io/io.h"

/* How far JPEG's noise may move black and white, of the full scale. */
#define LOSSY_TOLERANCE 0.1f

static gboolean
is_jpeg (GBytes *contents)
{
  gsize size = 0;
  const guint8 *bytes = g_bytes_get_data (contents, &size);

  return size >= 2 && bytes[0] == 0xff && bytes[1] == 0xd8;
}

/* Returns an ScOpinion for each pixel, or NULL if memory is short. */
static guint8 *
read_opinions (const ScImage *image, float tolerance)
{
  ptrdiff_t count = sc_index (0, image->height, image->width);
  guint8 *opinions = g_try_malloc0 (count);
  float brightest = 0, white = sc_sample_full_scale (image->format.type);

  if (opinions == NULL)
    return NULL;

  /* A trimap of 8-bit values is sometimes kept in deeper samples. */
  for (ptrdiff_t pixel = 0; pixel < count; pixel++)
    brightest = sc_maxf (brightest, sc_layer_read (image, pixel).color[0]);
  white = brightest == 255 ? brightest : white;

  for (ptrdiff_t pixel = 0; pixel < count; pixel++)
    {
      ScLayerPixel mark = sc_layer_read (image, pixel);
      float tone = (mark.color[0] + mark.color[1] + mark.color[2]) / (3 * white);

      opinions[pixel] = !mark.visible || tone <= tolerance ? SC_OPINION_BACKGROUND
                        : tone >= 1 - tolerance            ? SC_OPINION_OBJECT
                                                           : SC_OPINION_UNDECIDED;
    }
  return opinions;
}

static gboolean
adopt (guint8 *opinions, ScDocument *document, GError **error)
{
  ScRect bounds = sc_document_bounds (document);
  g_autoptr (ScRegion) object = sc_region_new_from_plane (opinions, bounds, SC_OPINION_OBJECT);
  g_autoptr (ScMaskImport) import = g_new0 (ScMaskImport, 1);
  ScPrompts *marks = sc_prompts_copy (NULL);

  for (ptrdiff_t pixel = 0; pixel < sc_index (0, bounds.height, bounds.width); pixel++)
    opinions[pixel] = opinions[pixel] == SC_OPINION_UNDECIDED ? SC_SEED_OBJECT : SC_SEED_BACKGROUND;
  marks->imported = sc_marks_from_seeds (opinions, bounds);
  sc_document_take_edge_marks (document, marks);

  import->labels = sc_labels_new (bounds.width, bounds.height);
  import->undecided = sc_labels_new (bounds.width, bounds.height);
  if (object == NULL)
    return sc_fail (error, _ ("The trimap has no white, which stands for the object"));
  sc_labels_add (import->labels, 1, g_steal_pointer (&object));
  sc_labels_add (import->undecided, 1, sc_region_ref (marks->imported.object));
  return sc_regroup_import (document, import, error);
}

gboolean
sc_trimap_load (const char *path, ScDocument *document, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (path, error);
  g_autoptr (ScImage) image =
      contents != NULL ? sc_layer_decode (contents, document->image, error) : NULL;
  g_autofree guint8 *opinions =
      image != NULL ? read_opinions (image, is_jpeg (contents) ? LOSSY_TOLERANCE : 0) : NULL;

  if (image != NULL && opinions == NULL)
    sc_fail_memory (error);
  if (opinions != NULL && adopt (opinions, document, error))
    return TRUE;
  sc_error_name_file (error, path);
  return FALSE;
}
