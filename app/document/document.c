#include "app/document/document.h"

static GBytes *
ref_bytes (GBytes *bytes)
{
  return bytes != NULL ? g_bytes_ref (bytes) : NULL;
}

static void
take_bytes (GBytes **slot, GBytes *bytes)
{
  g_bytes_unref (*slot);
  *slot = bytes;
}

ScDocument *
sc_document_new (ScImage *image)
{
  return sc_document_copy (&(ScDocument){ .image = image, .params = sc_params_default () });
}

ScDocument *
sc_document_copy (const ScDocument *document)
{
  static int last_serial;
  ScDocument *copy = g_atomic_rc_box_new (ScDocument);

  *copy = *document;
  copy->serial = g_atomic_int_add (&last_serial, 1) + 1;
  if (copy->image != NULL)
    sc_image_ref (copy->image);
  sc_stroke_ref (copy->strokes);
  ref_bytes (copy->base_seeds);
  ref_bytes (copy->base_mask);
  ref_bytes (copy->locked);
  return copy;
}

ScDocument *
sc_document_ref (ScDocument *document)
{
  return g_atomic_rc_box_acquire (document);
}

static void
clear_document (gpointer data)
{
  ScDocument *document = data;

  g_clear_pointer (&document->image, sc_image_unref);
  sc_stroke_unref (document->strokes);
  g_bytes_unref (document->base_seeds);
  g_bytes_unref (document->base_mask);
  g_bytes_unref (document->locked);
}

void
sc_document_unref (ScDocument *document)
{
  g_atomic_rc_box_release_full (document, clear_document);
}

void
sc_document_take_strokes (ScDocument *document, ScStroke *strokes)
{
  sc_stroke_unref (document->strokes);
  document->strokes = strokes;
}

void
sc_document_take_base_seeds (ScDocument *document, GBytes *seeds)
{
  take_bytes (&document->base_seeds, seeds);
}

void
sc_document_take_base_mask (ScDocument *document, GBytes *mask)
{
  take_bytes (&document->base_mask, mask);
}

void
sc_document_take_locked (ScDocument *document, GBytes *colors)
{
  take_bytes (&document->locked, colors);
}

void
sc_document_adopt_settings (ScDocument *document, const ScDocument *recipe)
{
  document->params = recipe->params;
  take_bytes (&document->locked, ref_bytes (recipe->locked));
}

int
sc_document_count_locked (const ScDocument *document)
{
  return document->locked != NULL ? (int) (g_bytes_get_size (document->locked) / sizeof (ScColor))
                                  : 0;
}

const ScColor *
sc_document_get_locked (const ScDocument *document)
{
  return document->locked != NULL ? g_bytes_get_data (document->locked, NULL) : NULL;
}

gboolean
sc_document_stage_equal (const ScDocument *one, const ScDocument *other, ScStage stage)
{
  return sc_params_stage_equal (&one->params, &other->params, stage)
         && (sc_stage_spec (stage)->toggle != SC_PARAM_CUT || sc_rect_equal (one->box, other->box))
         && (stage != SC_STAGE_COLORS || one->locked == other->locked);
}

gboolean
sc_document_has_marks (const ScDocument *document)
{
  return document->strokes != NULL || document->base_seeds != NULL || document->base_mask != NULL
         || document->box.width > 0;
}

gboolean
sc_document_asks_for_cut (const ScDocument *document)
{
  return sc_params_stage_is_on (&document->params, SC_STAGE_CUT)
         && sc_document_has_marks (document);
}
