#include "app/export/binder.h"

#include "app/count/counter.h"
#include "app/document/pages.h"
#include "app/export/sheet.h"
#include "app/formats/image/decode.h"
#include "app/formats/image/tiff-pages.h"

struct ScBinder
{
  ScExportSpec spec;
  char *name;
  int last_page;
  GPtrArray *tables;
  ScTiffPages *pages;
};

gboolean
sc_binder_turn (ScDocument **document, int page, GError **error)
{
  /* The examples teach on their own page. */
  if (!sc_count_settle (document, error))
    return FALSE;

  const ScImage *open = (*document)->image;
  if (page == open->page)
    return TRUE;

  g_autoptr (ScImage) image = sc_image_load_part (open, page, open->channel, error);
  ScDocument *turned = image != NULL ? sc_pages_turn (*document, image, error) : NULL;
  if (turned == NULL)
    return FALSE;
  sc_document_unref (*document);
  *document = turned;
  return sc_count_settle (document, error);
}

char *
sc_binder_name_page (const char *path, const ScImage *image)
{
  const char *dot = strrchr (path, '.');

  if (dot == NULL || strchr (dot, '/') != NULL)
    dot = path + strlen (path);
  return g_strdup_printf ("%.*s-p%0*d%s", (int) (dot - path), path,
                          (int) log10 (image->n_pages) + 1, image->page, dot);
}

ScBinder *
sc_binder_new (const ScExportSpec *spec, const char *name)
{
  ScBinder binder = { *spec, g_strdup (name),
                      .tables = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_table_unref) };

  return g_memdup2 (&binder, sizeof binder);
}

void
sc_binder_free (ScBinder *binder)
{
  g_clear_pointer (&binder->pages, sc_tiff_pages_free);
  g_ptr_array_unref (binder->tables);
  g_free (binder->name);
  g_free (binder);
}

static gboolean
add_table (ScBinder *binder, const ScResult *result, GError **error)
{
  ScTable *table = sc_export_measure (result, binder->name, error);

  if (table != NULL)
    g_ptr_array_add (binder->tables, table);
  return table != NULL;
}

static gboolean
add_image (ScBinder *binder, const ScResult *result, GError **error)
{
  g_autoptr (ScImage) image = sc_export_render (result, &binder->spec, error);

  if (binder->pages == NULL)
    binder->pages = sc_tiff_pages_new (result->document->image->n_pages);
  return image != NULL && sc_tiff_pages_add (binder->pages, image, error);
}

gboolean
sc_binder_add (ScBinder *binder, const ScResult *result, GError **error)
{
  int page = result->document->image->page;

  if (page != binder->last_page
      && !(binder->spec.kind == SC_EXPORT_MEASUREMENTS ? add_table : add_image) (binder, result,
                                                                                 error))
    return FALSE;
  binder->last_page = page;
  return TRUE;
}

void
sc_binder_share_tables (const ScBinder *binder, GPtrArray *tables)
{
  for (guint i = 0; i < binder->tables->len; i++)
    g_ptr_array_add (tables, sc_table_ref (binder->tables->pdata[i]));
}

GBytes *
sc_binder_finish (ScBinder *binder)
{
  return binder->pages != NULL ? sc_tiff_pages_finish (binder->pages)
                               : sc_sheet_encode ((ScTable *const *) binder->tables->pdata,
                                                  binder->tables->len, SC_SHEET_CSV);
}
