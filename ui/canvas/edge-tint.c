#include "ui/canvas/edge-tint.h"

#define REFINE_RGB 0xc061cb
#define KEEP_HARD_RGB 0x2ec27e
#define OPACITY 0.2

struct ScEdgeTint
{
  ScPrompts *marks;
  ScViewport viewport;
  cairo_surface_t *surface; /* in logical pixels */
  GdkTexture *texture;
};

ScEdgeTint *
sc_edge_tint_new (void)
{
  return g_new0 (ScEdgeTint, 1);
}

void
sc_edge_tint_free (ScEdgeTint *tint)
{
  g_clear_pointer (&tint->marks, sc_prompts_unref);
  g_clear_pointer (&tint->surface, cairo_surface_destroy);
  g_clear_object (&tint->texture);
  g_free (tint);
}

int
sc_edge_tint_rgb (ScSeed label)
{
  return label == SC_SEED_OBJECT       ? REFINE_RGB
         : label == SC_SEED_BACKGROUND ? KEEP_HARD_RGB
                                       : 0xffffff;
}

static void
choose_paint (cairo_t *cr, ScSeed label)
{
  int rgb = sc_edge_tint_rgb (label);

  cairo_set_source_rgba (cr, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0,
                         label != SC_SEED_NONE ? OPACITY : 0);
}

static void
paint_region (cairo_t *cr, const ScRegion *region, ScSeed label)
{
  choose_paint (cr, label);
  for (int i = 0; region != NULL && i < region->n_spans; i++)
    cairo_rectangle (cr, region->spans[i].left, region->spans[i].y,
                     region->spans[i].end - region->spans[i].left, 1);
  cairo_fill (cr);
}

static void
paint_stroke (cairo_t *cr, const ScStroke *stroke, int first)
{
  choose_paint (cr, stroke->label);
  for (int i = first; i < stroke->n_dabs; i++)
    {
      ScDab from = stroke->dabs[MAX (i - 1, 0)], to = stroke->dabs[i];

      cairo_set_line_width (cr, to.diameter);
      cairo_move_to (cr, from.x + 0.5, from.y + 0.5);
      cairo_line_to (cr, to.x + 0.5, to.y + 0.5);
      cairo_stroke (cr);
    }
}

static void
paint_all (cairo_t *cr, const ScPrompts *marks)
{
  g_autoptr (GSList) oldest_first = NULL;

  choose_paint (cr, SC_SEED_NONE);
  cairo_paint (cr);
  paint_region (cr, marks->imported.object, SC_SEED_OBJECT);
  paint_region (cr, marks->imported.background, SC_SEED_BACKGROUND);
  for (ScStroke *stroke = marks->strokes; stroke != NULL; stroke = stroke->previous)
    oldest_first = g_slist_prepend (oldest_first, stroke);
  for (const GSList *link = oldest_first; link != NULL; link = link->next)
    paint_stroke (cr, link->data, 0);
}

/* The first dab of the newest stroke that `painted` lacks, or -1 if they differ in more. */
static int
find_new_dabs (const ScPrompts *marks, const ScPrompts *painted)
{
  if (painted == NULL || marks->strokes == NULL || painted->strokes == NULL
      || !sc_marks_equal (marks->imported, painted->imported))
    return -1;
  if (sc_stroke_continues (marks->strokes, painted->strokes))
    return painted->strokes->n_dabs;
  return marks->strokes->previous == painted->strokes ? 0 : -1;
}

static void
paint (ScEdgeTint *tint, const ScPrompts *marks, const ScCamera *camera)
{
  const ScViewport *viewport = &camera->viewport;
  cairo_t *cr = cairo_create (tint->surface);
  int first = find_new_dabs (marks, tint->marks);

  cairo_scale (cr, 1 / camera->scale, 1 / camera->scale);
  cairo_translate (cr, viewport->left, viewport->top);
  cairo_scale (cr, viewport->zoom, viewport->zoom);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  cairo_rectangle (cr, 0, 0, camera->image_width, camera->image_height);
  cairo_clip (cr);
  /* Overlapping dabs replace each other, so the tint stays light. */
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  if (first >= 0)
    paint_stroke (cr, marks->strokes, first);
  else
    paint_all (cr, marks);
  cairo_destroy (cr);
  cairo_surface_flush (tint->surface);
}

static GdkTexture *
copy_to_texture (cairo_surface_t *surface)
{
  int height = cairo_image_surface_get_height (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels = g_bytes_new (cairo_image_surface_get_data (surface), stride * height);

  return gdk_memory_texture_new (cairo_image_surface_get_width (surface), height,
                                 GDK_MEMORY_DEFAULT, pixels, stride);
}

static gboolean
shows_the_same (const ScViewport *one, const ScViewport *other)
{
  return one->width == other->width && one->height == other->height && one->left == other->left
         && one->top == other->top && one->zoom == other->zoom;
}

void
sc_edge_tint_snapshot (ScEdgeTint *tint, ScPrompts *marks, const ScCamera *camera,
                       GtkSnapshot *snapshot)
{
  int width = (int) ceil (camera->viewport.width / camera->scale),
      height = (int) ceil (camera->viewport.height / camera->scale);

  if (marks == NULL || width <= 0 || height <= 0)
    return;
  if (!shows_the_same (&tint->viewport, &camera->viewport))
    {
      g_clear_pointer (&tint->marks, sc_prompts_unref);
      g_clear_pointer (&tint->surface, cairo_surface_destroy);
      tint->surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
      tint->viewport = camera->viewport;
    }
  if (marks != tint->marks)
    {
      paint (tint, marks, camera);
      g_clear_pointer (&tint->marks, sc_prompts_unref);
      tint->marks = sc_prompts_ref (marks);
      g_clear_object (&tint->texture);
      tint->texture = copy_to_texture (tint->surface);
    }
  gtk_snapshot_append_texture (snapshot, tint->texture, &GRAPHENE_RECT_INIT (0, 0, width, height));
}
