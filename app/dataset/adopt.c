#include "config.h"

#include "app/dataset/adopt.h"

#include <glib/gi18n-lib.h>

#include "app/dataset/run.h"
#include "app/document/classes.h"
#include "app/error.h"
#include "app/formats/dataset/voc-masks.h"
#include "app/formats/labels/runs.h"
#include "app/formats/metadata/exif.h"

/* From this EXIF orientation on, an image's rows are stored as columns. */
#define FIRST_TRANSPOSED 5

typedef struct
{
  const ScEntryObject *said;
  ScRegion *region;
  gboolean is_box;
} Piece;

static void
clear_piece (gpointer data)
{
  sc_region_unref (((Piece *) data)->region);
}

static ScRegion *
turn_upright (const ScRegion *stored, int orientation, const ScImage *image)
{
  g_autofree char *runs = sc_runs_encode (stored, (ScRunGrid){ image->height, image->width });
  g_autoptr (ScRegion) transposed = NULL;
  gboolean mirrors = orientation == 6 || orientation == 7, flips = orientation >= 7;
  GArray *spans = sc_spans_new ();

  sc_runs_decode (runs, (ScRunGrid){ image->width, image->height, SC_RUNS_DOWN_COLUMNS },
                  &transposed);
  for (int i = 0; transposed != NULL && i < transposed->n_spans; i++)
    {
      ScSpan span = transposed->spans[i];

      sc_spans_add (spans, flips ? image->height - 1 - span.y : span.y,
                    mirrors ? image->width - span.end : span.left,
                    mirrors ? image->width - span.left : span.end);
    }
  return sc_region_new (spans);
}

/* Sets `orientation` if the labels were made on a photo that lay on its side, and else to 0. */
static gboolean
check_size (const ScEntry *entry, const ScImage *image, int *orientation, GError **error)
{
  *orientation = 0;
  if (entry->width == 0 || entry->height == 0
      || (entry->width == image->width && entry->height == image->height))
    return TRUE;
  *orientation = sc_exif_get_orientation (image->metadata.exif);
  return (*orientation >= FIRST_TRANSPOSED && entry->width == image->height
          && entry->height == image->width)
         || sc_fail (error, _ ("It is %d×%d pixels, but its labels are for %d×%d"), image->width,
                     image->height, entry->width, entry->height);
}

/* Takes away what is `taken`, and adds the rest to that. */
static void
claim (ScRegion **region, ScRegion **taken)
{
  sc_region_take (region, sc_region_subtract (*region, *taken));
  sc_region_take (taken, sc_region_unite (*taken, *region));
}

/* A piece for each object. */
static GArray *
fill_shapes (const ScEntry *entry, const ScImage *image, int orientation, GPtrArray *notes)
{
  GArray *pieces = g_array_new (FALSE, TRUE, sizeof (Piece));
  g_autoptr (ScRegion) taken = NULL;

  g_array_set_clear_func (g_array_set_size (pieces, entry->objects->len), clear_piece);
  for (guint i = entry->shapes->len; i-- > 0;)
    {
      const ScShape *shape = &g_array_index (entry->shapes, ScShape, i);
      Piece *piece = &g_array_index (pieces, Piece, shape->object);
      g_autoptr (ScRegion) region = NULL;
      g_autoptr (GError) problem = NULL;

      if (!sc_shape_fill (shape, orientation != 0 ? image->height : image->width,
                          orientation != 0 ? image->width : image->height, &region, &problem))
        sc_messages_add (notes, entry->source, "%s", problem->message);
      if (orientation != 0)
        sc_region_take (&region, turn_upright (region, orientation, image));
      if (entry->last_is_on_top)
        claim (&region, &taken);
      piece->said = &g_array_index (entry->objects, ScEntryObject, shape->object);
      piece->is_box = shape->kind == SC_SHAPE_BOX;
      sc_region_take (&piece->region, sc_region_unite (piece->region, region));
    }
  return pieces;
}

static int
compare_pieces (gconstpointer first, gconstpointer second)
{
  const Piece *one = *(Piece *const *) first, *other = *(Piece *const *) second;

  if (one->said->crowd != other->said->crowd)
    return one->said->crowd - other->said->crowd;
  return (one->region->area > other->region->area) - (one->region->area < other->region->area);
}

/* A tie lies on its wearer, and a person in front of a crowd. */
static void
settle_overlaps (GArray *pieces)
{
  g_autoptr (GPtrArray) masks = g_ptr_array_new ();
  g_autoptr (ScRegion) taken = NULL;

  for (guint i = 0; i < pieces->len; i++)
    if (!g_array_index (pieces, Piece, i).is_box && g_array_index (pieces, Piece, i).region != NULL)
      g_ptr_array_add (masks, &g_array_index (pieces, Piece, i));
  g_ptr_array_sort (masks, compare_pieces);
  for (guint i = 0; i < masks->len; i++)
    claim (&((Piece *) masks->pdata[i])->region, &taken);
}

/* What the document's objects cover, or did when they were imported. */
static gboolean
find_earlier (const ScDocument *document, ScRunner *runner, GCancellable *cancellable,
              ScRegion **earlier, GError **error)
{
  g_autoptr (ScLabels) labels = NULL;

  if (!sc_document_has_marks (document))
    return TRUE;

  g_autoptr (ScResult) result = sc_dataset_cut (runner, document, cancellable, &labels, error);

  if (result == NULL)
    return FALSE;

  GArray *spans = sc_spans_new ();

  for (guint i = 0; i < document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (document, i);

      sc_spans_add_region (spans, object->prompts->mask);
      if (result->labels != NULL)
        sc_spans_add_region (spans, sc_labels_get_region (result->labels, object->id));
    }
  *earlier = sc_region_new (spans);
  return TRUE;
}

/* Among the first `count` objects. A box is the same as a mask that fills it to its edges. */
static gboolean
is_there (const ScDocument *document, guint count, const Piece *piece)
{
  for (guint i = 0; i < count; i++)
    {
      const ScPrompts *prompts = sc_document_object_at (document, i)->prompts;

      if (piece->is_box ? sc_rect_equal (
              prompts->mask != NULL ? prompts->mask->bounds : prompts->box, piece->region->bounds)
                        : sc_region_equal (prompts->mask, piece->region))
        return TRUE;
    }
  return FALSE;
}

/* Takes over `mask`, which is NULL for a box. */
static gboolean
add_object (ScDocument *document, const Piece *piece, ScRegion *mask, GError **error)
{
  g_autoptr (ScRegion) owned = mask;
  ScObject *object = sc_document_add_object (document, 0, error);

  if (object == NULL)
    return FALSE;

  ScPrompts *prompts = sc_object_edit_prompts (object);

  prompts->mask = g_steal_pointer (&owned);
  sc_object_set_param (object, SC_PARAM_GUIDE, SC_GUIDE_SAM);
  if (piece->is_box)
    prompts->box = piece->region->bounds;
  else
    sc_object_set_param (object, SC_PARAM_FILL_HOLES, FALSE);
  object->crowd = piece->said->crowd;
  sc_object_set_name (object, piece->said->name);
  sc_classes_assign (document, object, piece->said->class_name);
  document->params.value[SC_PARAM_CUT] = TRUE;
  return TRUE;
}

static gboolean
add_pieces (ScDocument *document, const GArray *pieces, const ScRegion *earlier, const char *shown,
            GPtrArray *notes, GError **error)
{
  guint count = document->objects->len;

  for (guint i = 0; i < pieces->len; i++)
    {
      const Piece *piece = &g_array_index (pieces, Piece, i);
      const char *name =
          piece->said->class_name != NULL ? piece->said->class_name : SC_DEFAULT_CLASS;
      g_autoptr (ScRegion) mask =
          piece->is_box ? NULL : sc_region_subtract (piece->region, earlier);

      if (piece->region == NULL)
        sc_messages_add (
            notes, shown,
            _ ("A “%s” is left out: it is empty, outside the image or hidden by others."), name);
      else if (is_there (document, count, piece))
        continue;
      else if (!piece->is_box && (mask == NULL || 2 * mask->area < piece->region->area))
        sc_messages_add (notes, shown, _ ("A “%s” is left out: another object is there already."),
                         name);
      else if (!add_object (document, piece, g_steal_pointer (&mask), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
adopt_entry (const ScEntry *entry, ScDocument *document, ScRunner *runner,
             GCancellable *cancellable, GPtrArray *notes, GError **error)
{
  const char *shown = document->image->path != NULL ? document->image->path : entry->source;
  g_autoptr (ScRegion) earlier = NULL;
  int orientation = 0;

  if (!check_size (entry, document->image, &orientation, error)
      || !find_earlier (document, runner, cancellable, &earlier, error))
    return FALSE;

  g_autoptr (GArray) pieces = fill_shapes (entry, document->image, orientation, notes);

  settle_overlaps (pieces);
  return add_pieces (document, pieces, earlier, shown, notes, error);
}

gboolean
sc_dataset_adopt (const ScMatch *match, const char *image, ScDocument *document, ScRunner *runner,
                  GCancellable *cancellable, GPtrArray *notes, GError **error)
{
  const ScEntry *entry = sc_match_find (match, image);
  g_autoptr (ScDataset) masks = sc_dataset_new ();

  for (guint i = 0; i < match->set->classes->len; i++)
    sc_document_add_class (document, match->set->classes->pdata[i]);
  if (entry == NULL)
    return TRUE;

  if (entry->object_mask != NULL || entry->class_mask != NULL)
    {
      ScEntry *read = sc_dataset_add_entry (masks, entry->source, NULL);

      if (!sc_voc_read_masks (match->set, entry, read, notes, error))
        return FALSE;
      entry = read;
    }
  if (entry->failure != NULL)
    sc_fail (error, "%s", entry->failure->message);
  else if (adopt_entry (entry, document, runner, cancellable, notes, error))
    return TRUE;
  sc_error_name_file (error, entry->failure != NULL ? entry->source : image);
  return FALSE;
}
