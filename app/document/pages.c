#include "config.h"

#include "app/document/pages.h"

#include <glib/gi18n-lib.h>

#include "app/document/search.h"
#include "app/error.h"

static void
free_page (gpointer page)
{
  sc_document_unref (((ScPage *) page)->work);
  g_free (page);
}

GPtrArray *
sc_pages_new (void)
{
  return g_ptr_array_new_with_free_func (free_page);
}

void
sc_pages_add (GPtrArray *pages, int number, ScRect bounds, ScDocument *work)
{
  g_ptr_array_add (pages, g_memdup2 (&(ScPage){ number, bounds, work }, sizeof (ScPage)));
}

static int
compare_pages (gconstpointer one, gconstpointer other)
{
  return (*(ScPage *const *) one)->number - (*(ScPage *const *) other)->number;
}

/* Finds come back by themselves, so a page that has nothing else is not kept. */
static void
copy_work (ScDocument *to, const ScDocument *from)
{
  ScSearch *search = &to->search;

  sc_document_remove_all_objects (to);
  for (guint i = 0; i < from->objects->len; i++)
    g_ptr_array_add (to->objects, sc_object_ref (from->objects->pdata[i]));
  to->selected = from->selected;
  to->last_id = from->last_id;
  g_clear_pointer (&search->examples, sc_prompts_unref);
  search->examples = from->search.examples != NULL ? sc_prompts_ref (from->search.examples) : NULL;
  sc_region_take (&search->rejected, sc_region_ref (from->search.rejected));
  sc_document_take_edge_marks (to,
                               from->edge_marks != NULL ? sc_prompts_ref (from->edge_marks) : NULL);
  sc_search_remove_finds (to);
}

static gboolean
has_work (const ScDocument *work)
{
  return work->objects->len > 0 || work->search.examples != NULL || work->search.rejected != NULL
         || work->edge_marks != NULL;
}

/* Returns the page that is to open, or else one without work. */
static ScPage
exchange (const ScDocument *document, const ScImage *image, ScDocument *blank, GPtrArray *pages)
{
  ScPage opened = { image->page, { 0, 0, image->width, image->height }, blank };
  g_autoptr (ScDocument) left = sc_document_new (NULL);

  for (guint i = 0; document->pages != NULL && i < document->pages->len; i++)
    {
      const ScPage *page = document->pages->pdata[i];

      if (page->number == image->page)
        opened = *page;
      else
        sc_pages_add (pages, page->number, page->bounds, sc_document_ref (page->work));
    }
  copy_work (left, document);
  if (has_work (left))
    sc_pages_add (pages, document->image->page, sc_document_bounds (document),
                  g_steal_pointer (&left));
  g_ptr_array_sort (pages, compare_pages);
  return opened;
}

ScDocument *
sc_pages_turn (const ScDocument *document, ScImage *image, GError **error)
{
  g_autoptr (ScDocument) turned = sc_document_copy (document), blank = sc_document_new (NULL);
  ScRect bounds = sc_document_bounds (document);

  sc_image_unref (turned->image);
  turned->image = sc_image_ref (image);
  if (image->page != document->image->page)
    {
      GPtrArray *pages = sc_pages_new ();
      ScPage opened = exchange (document, image, blank, pages);

      g_clear_pointer (&turned->pages, g_ptr_array_unref);
      turned->pages = pages;
      copy_work (turned, opened.work);
      bounds = opened.bounds;
      /* Leafing through a stack without work is no change to save. */
      if (pages->len == 0 && !has_work (turned))
        turned->revision = document->revision;
    }
  if (sc_rect_equal (bounds, sc_document_bounds (turned)))
    return g_steal_pointer (&turned);
  sc_fail (error, _ ("The image has changed: it is %d×%d pixels, but the project’s was %d×%d"),
           image->width, image->height, bounds.width, bounds.height);
  return NULL;
}
