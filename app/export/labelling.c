#include "config.h"

#include "app/export/labelling.h"

#include <glib/gi18n-lib.h>

#include "app/document/classes.h"
#include "app/error.h"
#include "app/formats/labels/mask-file.h"
#include "app/formats/labels/stroke-file.h"
#include "gpu/labels/raster.h"
#include "gpu/matte/matte.h"

static void *
check_memory (void *made, GError **error)
{
  if (made == NULL)
    sc_fail (error, _ ("Not enough memory for the export"));
  return made;
}

/* Each object keeps what is left of it, and gets the new pixels that are nearest to it. */
static ScLabels *
share_out (const ScLabels *labels, ScRegion *covered, int grow)
{
  ScLabels *shared = sc_labels_new (labels->width, labels->height);
  GArray *spans = sc_spans_new ();

  for (guint i = 0; i < labels->items->len; i++)
    sc_spans_add_region (spans, sc_labels_at (labels, i)->region);

  g_autoptr (ScRegion) before = sc_region_new (spans);
  g_autoptr (ScRegion) added = sc_region_subtract (covered, before);
  g_autoptr (ScLabels) gains =
      added != NULL ? sc_labels_spread (labels, added, 2 * grow) : sc_labels_new (0, 0);
  for (guint i = 0; gains != NULL && i < labels->items->len; i++)
    {
      const ScLabel *label = sc_labels_at (labels, i);
      g_autoptr (ScRegion) kept = sc_region_intersect (label->region, covered);

      sc_labels_add (shared, label->id,
                     sc_region_unite (kept, sc_labels_get_region (gains, label->id)));
    }
  if (gains == NULL)
    g_clear_pointer (&shared, sc_labels_unref);
  return shared;
}

ScLabels *
sc_export_fetch_labels (ScDevice *device, const ScResult *result, GError **error)
{
  ScLabels *labels = result->labels;

  if (labels == NULL)
    return sc_labels_new (result->document->image->width, result->document->image->height);

  gboolean is_single = labels->items->len == 1;
  ScEdgeRequest request = { result->scene.denoised, result->scene.alpha,
                            .grow = (int) result->params.value[SC_PARAM_GROW],
                            .invert = is_single && result->params.value[SC_PARAM_INVERT] != 0 };

  if (request.grow == 0 && !request.invert)
    return sc_labels_ref (labels);

  g_autoptr (ScBuffer) cut = sc_raster_paint_mask (device, labels, 0);
  ScEdge edge = { 0 };

  request.cut = cut;
  g_autoptr (ScRegion) covered =
      sc_edge_refine (&request, NULL, &edge) ? sc_raster_trace (device, edge.mask) : NULL;
  gboolean done = sc_device_finish (device, error);
  sc_edge_clear (&edge);
  if (!done)
    return NULL;
  if (!is_single)
    return check_memory (share_out (labels, covered, request.grow), error);

  ScLabels *changed = sc_labels_new (labels->width, labels->height);
  sc_labels_add (changed, sc_labels_at (labels, 0)->id, g_steal_pointer (&covered));
  return changed;
}

ScImage *
sc_export_paint_labels (const ScDocument *document, const ScLabels *labels,
                        const ScExportSpec *spec, GError **error)
{
  gboolean by_class = spec->kind == SC_EXPORT_CLASS_LABELS;
  g_auto (GStrv) classes = sc_classes_list (document);
  g_autofree int *numbers = g_new (int, labels->items->len),
                 *colors = g_new (int, labels->items->len);

  for (guint i = 0; i < labels->items->len; i++)
    {
      const ScObject *object = sc_document_find_object (document, sc_labels_at (labels, i)->id);

      numbers[i] =
          by_class ? sc_classes_number ((const char *const *) classes, object) : object->id;
      colors[i] = by_class ? sc_object_default_rgb (numbers[i]) : object->rgb;
    }
  return check_memory (
      sc_mask_to_image (labels, numbers, spec->format == SC_FORMAT_TIFF ? NULL : colors), error);
}

ScImage *
sc_export_paint_strokes (const ScDocument *document, int id, GError **error)
{
  GArray *object_spans = sc_spans_new (), *background_spans = sc_spans_new ();
  gboolean has_strokes = FALSE;

  for (guint i = 0; i < document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (document, i);

      if (id != 0 && object->id != id)
        continue;

      g_auto (ScMarks) marks = sc_prompts_paint (object->prompts, sc_document_bounds (document));
      sc_spans_add_region (object_spans, marks.object);
      sc_spans_add_region (background_spans, marks.background);
      has_strokes |= object->prompts->strokes != NULL || !sc_marks_are_empty (marks);
    }

  g_auto (ScMarks) all = { sc_region_new (object_spans), sc_region_new (background_spans) };
  ScImage *image = has_strokes ? sc_strokes_to_image (all, sc_document_bounds (document)) : NULL;

  if (!has_strokes)
    sc_fail (error, _ ("There are no strokes"));
  else if (image == NULL)
    sc_fail_memory (error);
  return image;
}
