#include "config.h"

#include "app/count/counter.h"

#include <glib/gi18n-lib.h>

#include "app/document/search.h"
#include "app/error.h"
#include "app/formats/image/channel-view.h"
#include "gpu/count/finder.h"
#include "gpu/devices/devices.h"

struct ScCounter
{
  GMutex lock;
  ScDevice *cpu;
  ScImage *image;
  ScLikeness *likeness; /* of that image */
};

ScCounter *
sc_counter_new (void)
{
  ScCounter *counter = g_new0 (ScCounter, 1);

  g_mutex_init (&counter->lock);
  return counter;
}

static void
forget_image (ScCounter *counter)
{
  g_clear_pointer (&counter->image, sc_image_unref);
  g_clear_pointer (&counter->likeness, sc_likeness_free);
}

void
sc_counter_free (ScCounter *counter)
{
  forget_image (counter);
  g_clear_pointer (&counter->cpu, sc_device_unref);
  g_mutex_clear (&counter->lock);
  g_free (counter);
}

static ScLesson
learn (const ScDocument *document)
{
  const ScImage *image = document->image;
  ScSamples samples = sc_image_get_samples (image);

  if (!document->search.must_learn)
    return document->search.lesson;
  if (document->search.examples == NULL)
    return (ScLesson){ 0 };

  g_auto (ScMarks) marks =
      sc_prompts_paint (document->search.examples, sc_document_bounds (document));
  return sc_lesson_learn (&samples,
                          (const int[]){ sc_image_shown_channel (image, 0),
                                         sc_image_shown_channel (image, 1),
                                         sc_image_shown_channel (image, 2) },
                          marks.object, marks.background);
}

static gboolean
prepare (ScCounter *counter, ScImage *image, const ScLesson *lesson, GError **error)
{
  ScSamples samples = sc_image_get_samples (image);

  if (counter->image == image && sc_lesson_equal (&counter->likeness->lesson, lesson))
    return TRUE;
  /* A lesson from colors still holds for grey, but one channel is not another. */
  if (lesson->channels[0] >= samples.format.colors)
    return sc_fail (error, _ ("There is no channel %d; the last is %d"), lesson->channels[0] + 1,
                    samples.format.colors);
  if (counter->cpu == NULL)
    counter->cpu = sc_device_open_cpu (0);
  forget_image (counter);
  counter->likeness = sc_likeness_new (counter->cpu, &samples, lesson);
  if (counter->likeness == NULL)
    return sc_fail_memory (error);
  counter->image = sc_image_ref (image);
  return TRUE;
}

static GPtrArray *
find_regions (ScCounter *counter, const ScDocument *document, const ScLesson *lesson,
              GError **error)
{
  const double *value = document->params.value;
  ScFindSettings settings = {
    value[SC_PARAM_SENSITIVITY],
    value[SC_PARAM_SPLITTING],
    value[SC_PARAM_MIN_AREA] != SC_AUTO ? (gint64) value[SC_PARAM_MIN_AREA]
                                        : sc_find_usual_least_area (lesson),
    value[SC_PARAM_MAX_AREA] != SC_AUTO ? (gint64) value[SC_PARAM_MAX_AREA] : G_MAXINT64,
    value[SC_PARAM_DROP_BORDER] != 0,
  };

  if (lesson->radius == 0)
    {
      forget_image (counter);
      return g_ptr_array_new ();
    }
  if (!prepare (counter, document->image, lesson, error))
    return NULL;

  GPtrArray *regions = sc_find_all (counter->cpu, counter->likeness, &settings);
  if (regions == NULL)
    sc_fail_memory (error);
  return regions;
}

ScFinds *
sc_counter_find (ScCounter *counter, ScDocument *document, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&counter->lock);
  ScFinds finds = { 0 };

  if (sc_document_is_counting (document))
    finds.lesson = learn (document);
  finds.regions = find_regions (counter, document, &finds.lesson, error);
  if (finds.regions == NULL)
    return NULL;
  finds.searched = sc_document_ref (document);
  return g_memdup2 (&finds, sizeof finds);
}

ScRegion *
sc_counter_find_at (ScCounter *counter, const ScDocument *document, int x, int y, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&counter->lock);

  if (!prepare (counter, document->image, &document->search.lesson, error))
    return NULL;

  GArray *spans = sc_spans_new ();
  for (guint i = 0; i < document->objects->len; i++)
    sc_spans_add_region (spans, sc_document_object_at (document, i)->prompts->mask);

  g_autoptr (ScRegion) taken = sc_region_new (spans);
  ScRegion *mask = sc_find_at (counter->likeness, x, y, taken);
  if (mask == NULL)
    sc_fail (error, _ ("There is no room for another object there"));
  return mask;
}

gboolean
sc_count_settle (ScDocument **document, GError **error)
{
  if (!sc_search_is_due (*document))
    return TRUE;

  g_autoptr (ScCounter) counter = sc_counter_new ();
  g_autoptr (ScFinds) finds = sc_counter_find (counter, *document, error);
  g_autoptr (ScDocument) counted = sc_document_copy (*document);

  if (finds == NULL || !sc_finds_adopt (finds, counted, error))
    return FALSE;
  sc_document_unref (*document);
  *document = g_steal_pointer (&counted);
  return TRUE;
}
