#include "app/document/document.h"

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
  sc_image_ref (copy->image);
  sc_stroke_ref (copy->strokes);
  if (copy->base_seeds != NULL)
    g_bytes_ref (copy->base_seeds);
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

  sc_image_unref (document->image);
  sc_stroke_unref (document->strokes);
  g_bytes_unref (document->base_seeds);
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
  g_bytes_unref (document->base_seeds);
  document->base_seeds = seeds;
}

gboolean
sc_document_has_marks (const ScDocument *document)
{
  return document->strokes != NULL || document->base_seeds != NULL;
}
