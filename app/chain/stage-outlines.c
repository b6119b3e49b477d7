#include "app/chain/stage-outlines.h"

#include "gpu/labels/raster.h"

static gboolean
is_plain (const ScOutlinesInputs *inputs)
{
  const ScObject *selected = sc_document_get_selected (inputs->document);

  if (inputs->labels == NULL)
    return TRUE;
  return inputs->labels->items->len == 1 && selected != NULL && !selected->hidden
         && sc_labels_at (inputs->labels, 0)->id == selected->id;
}

static void
update_colors (ScOutlinesStage *stage, const ScDocument *document, ScDevice *device)
{
  int count =
      sc_buffer_rounded_count (sc_labels_at (stage->labels, stage->labels->items->len - 1)->id + 1);
  uint32_t *table = g_new0 (uint32_t, count);
  g_autoptr (GBytes) colors = g_bytes_new_take (table, count * sizeof *table);

  for (guint i = 0; i < document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (document, i);

      if (object->id < count && !object->hidden && object->id != document->selected)
        table[object->id] = 0xff000000 | object->rgb;
    }
  if (stage->colors != NULL && g_bytes_equal (stage->colors, colors))
    return;
  sc_buffer_take (&stage->id_colors,
                  sc_buffer_new_from_host (device, count, 1, 1, SC_ELEMENT (uint32_t), table));
  g_bytes_unref (stage->colors);
  stage->colors = g_steal_pointer (&colors);
}

static void
update_selected (ScOutlinesStage *stage, const ScOutlinesInputs *inputs, ScDevice *device)
{
  const ScObject *selected = sc_document_get_selected (inputs->document);
  gboolean shows = selected != NULL && !selected->hidden;
  ScRegion *region =
      shows && inputs->draft == NULL ? sc_labels_get_region (stage->labels, selected->id) : NULL;

  if (region == NULL)
    sc_buffer_take (&stage->selected_mask,
                    shows && inputs->draft != NULL
                        ? sc_buffer_ref (inputs->draft)
                        : sc_buffer_new_zeroed (device, 1, 1, 1, SC_ELEMENT (uint8_t)));
  else if (region != stage->selected)
    sc_buffer_take (&stage->selected_mask,
                    sc_raster_paint_mask (device, stage->labels, selected->id));
  sc_region_take (&stage->selected, sc_region_ref (region));
}

void
sc_outlines_stage_run (ScOutlinesStage *stage, const ScOutlinesInputs *inputs, ScDevice *device)
{
  if (is_plain (inputs))
    {
      sc_outlines_stage_clear (stage);
      return;
    }
  if (stage->labels != inputs->labels)
    {
      g_clear_pointer (&stage->labels, sc_labels_unref);
      stage->labels = sc_labels_ref (inputs->labels);
      sc_buffer_take (&stage->ids, NULL);
      stage->ids = sc_raster_paint_ids (device, stage->labels);
    }
  update_colors (stage, inputs->document, device);
  update_selected (stage, inputs, device);
}

void
sc_outlines_stage_clear (ScOutlinesStage *stage)
{
  sc_buffer_unref (stage->ids);
  sc_buffer_unref (stage->id_colors);
  sc_buffer_unref (stage->selected_mask);
  g_clear_pointer (&stage->labels, sc_labels_unref);
  g_bytes_unref (stage->colors);
  sc_region_unref (stage->selected);
  *stage = (ScOutlinesStage){ 0 };
}
