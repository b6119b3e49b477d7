#include "app/chain/hover.h"

#include "app/model/advice.h"

#define TINT_OPACITY 72.0f
#define RIM_OPACITY 230.0f

typedef struct
{
  ScImage *image; /* NULL for none */
  int x, y;
} Place;

struct ScHover
{
  ScEmbedder *embedder;
  GSource *notifier;
  GThread *thread; /* NULL until the first question */

  GMutex lock;
  GCond wake;
  Place asked;
  guint era; /* ends when all is forgotten */
  GBytes *preview;
  gboolean closing;
};

static void
clear_place (Place *place)
{
  g_clear_pointer (&place->image, sc_image_unref);
}

/* The rim follows the distance to the zero line, which is the logit over its slope. */
static guint8
shade (const guint8 *corner, float across, float down)
{
  float top = sc_mix (corner[0], corner[1], across),
        bottom = sc_mix (corner[SC_ADVICE_SIDE], corner[SC_ADVICE_SIDE + 1], across);
  float level = sc_mix (top, bottom, down) - SC_ADVICE_ZERO;
  float slope =
      fabsf (bottom - top)
      + fabsf (sc_mix ((float) (corner[1] - corner[0]),
                       (float) (corner[SC_ADVICE_SIDE + 1] - corner[SC_ADVICE_SIDE]), down));
  float nearness = 1.0f - fabsf (level) * SC_PREVIEW_SIDE / (SC_ADVICE_SIDE * slope + 1.0f);

  return (guint8) sc_maxf (RIM_OPACITY * nearness, level > 0 ? TINT_OPACITY : 0.0f);
}

static GBytes *
draw_preview (const ScAdvice *advice)
{
  const float step = (float) SC_ADVICE_SIDE / SC_PREVIEW_SIDE;
  const gsize size = (gsize) SC_PREVIEW_SIDE * SC_PREVIEW_SIDE;
  guint8 *opacities = g_malloc (size);
  int cells[SC_PREVIEW_SIDE];
  float shares[SC_PREVIEW_SIDE];

  for (int i = 0; i < SC_PREVIEW_SIDE; i++)
    {
      float position = sc_clampf (((float) i + 0.5f) * step - 0.5f, 0, SC_ADVICE_SIDE - 1);

      cells[i] = MIN ((int) position, SC_ADVICE_SIDE - 2);
      shares[i] = position - (float) cells[i];
    }
  for (int y = 0; y < SC_PREVIEW_SIDE; y++)
    {
      const guint8 *levels = advice->levels + sc_index (0, cells[y], SC_ADVICE_SIDE);
      guint8 *row = opacities + sc_index (0, y, SC_PREVIEW_SIDE),
             corners_inside[SC_ADVICE_SIDE - 1];

      for (int x = 0; x < SC_ADVICE_SIDE - 1; x++)
        corners_inside[x] = (levels[x] > SC_ADVICE_ZERO) + (levels[x + 1] > SC_ADVICE_ZERO)
                            + (levels[x + SC_ADVICE_SIDE] > SC_ADVICE_ZERO)
                            + (levels[x + SC_ADVICE_SIDE + 1] > SC_ADVICE_ZERO);
      for (int x = 0; x < SC_PREVIEW_SIDE; x++)
        row[x] = corners_inside[cells[x]] == 0   ? 0
                 : corners_inside[cells[x]] == 4 ? (guint8) TINT_OPACITY
                                                 : shade (levels + cells[x], shares[x], shares[y]);
    }
  return g_bytes_new_take (opacities, size);
}

/* Where the network is unsure, its grid shows as speckles, which the cut would not keep. */
static void
blur (ScAdvice *advice)
{
  const int count = SC_ADVICE_SIDE * SC_ADVICE_SIDE;
  g_autofree guint8 *across = g_memdup2 (advice->levels, count);
  guint8 *levels = advice->levels;

  for (int row = 0; row < count; row += SC_ADVICE_SIDE)
    for (int i = row + 1; i < row + SC_ADVICE_SIDE - 1; i++)
      across[i] = (levels[i - 1] + 2 * levels[i] + levels[i + 1] + 2) / 4;
  for (int i = SC_ADVICE_SIDE; i < count - SC_ADVICE_SIDE; i++)
    levels[i] = (across[i - SC_ADVICE_SIDE] + 2 * across[i] + across[i + SC_ADVICE_SIDE] + 2) / 4;
}

/* A failure only costs the preview; the worker will meet it too. */
static GBytes *
answer (ScHover *hover, const Place *place)
{
  g_auto (ScInsight) insight = { 0 };

  if (!sc_embedder_peek (hover->embedder, place->image, &insight, NULL))
    return NULL;

  g_autoptr (ScRegion) click = sc_region_new_rect ((ScRect){ place->x, place->y, 1, 1 });
  g_autofree ScAdvice *advice = sc_advice_ask (
      &insight, &(ScQuestion){ place->image->width, place->image->height, { click } }, NULL, NULL);
  if (advice == NULL)
    return NULL;
  blur (advice);
  return draw_preview (advice);
}

/* Called and returns with the lock held. */
static void
answer_latest (ScHover *hover)
{
  Place place = hover->asked;
  guint era = hover->era;

  hover->asked = (Place){ 0 };
  g_mutex_unlock (&hover->lock);
  g_autoptr (GBytes) preview = answer (hover, &place);
  clear_place (&place);
  g_mutex_lock (&hover->lock);

  if (preview == NULL || era != hover->era)
    return;
  g_bytes_unref (hover->preview);
  hover->preview = g_steal_pointer (&preview);
  sc_notifier_wake (hover->notifier);
}

static gpointer
hover_main (gpointer data)
{
  ScHover *hover = data;

  g_mutex_lock (&hover->lock);
  while (!hover->closing)
    {
      if (hover->asked.image != NULL)
        answer_latest (hover);
      else
        g_cond_wait (&hover->wake, &hover->lock);
    }
  g_mutex_unlock (&hover->lock);
  return NULL;
}

ScHover *
sc_hover_new (ScEmbedder *embedder, ScNotifyFunc notify, gpointer data)
{
  ScHover *hover = g_new0 (ScHover, 1);

  g_mutex_init (&hover->lock);
  g_cond_init (&hover->wake);
  hover->embedder = embedder;
  hover->notifier = sc_notifier_new (notify, data);
  return hover;
}

void
sc_hover_free (ScHover *hover)
{
  g_mutex_lock (&hover->lock);
  hover->closing = TRUE;
  g_cond_signal (&hover->wake);
  g_mutex_unlock (&hover->lock);
  g_clear_pointer (&hover->thread, g_thread_join);

  sc_hover_forget (hover);
  sc_notifier_free (hover->notifier);
  g_cond_clear (&hover->wake);
  g_mutex_clear (&hover->lock);
  g_free (hover);
}

void
sc_hover_ask (ScHover *hover, const ScResult *result, int x, int y)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&hover->lock);

  clear_place (&hover->asked);
  hover->asked = (Place){ sc_image_ref (result->document->image), x, y };
  if (hover->thread == NULL)
    hover->thread = g_thread_new ("sc-hover", hover_main, hover);
  g_cond_signal (&hover->wake);
}

void
sc_hover_forget (ScHover *hover)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&hover->lock);

  clear_place (&hover->asked);
  g_clear_pointer (&hover->preview, g_bytes_unref);
  hover->era++;
}

GBytes *
sc_hover_take_preview (ScHover *hover)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&hover->lock);

  return g_steal_pointer (&hover->preview);
}
