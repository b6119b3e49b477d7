#include "app/document/classes.h"

#include "app/document/pages.h"

void
sc_classes_assign (ScDocument *document, ScObject *object, const char *name)
{
  int number = sc_document_add_class (document, name);

  g_free (object->class_name);
  object->class_name = number > 0 ? g_strdup (document->classes->pdata[number - 1]) : NULL;
}

static GPtrArray *
steal_classes (ScDocument *document)
{
  GPtrArray *classes = document->classes;

  document->classes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ref_string_release);
  return classes;
}

static void
rename_in_objects (ScDocument *document, const char *from, const char *to)
{
  for (guint i = 0; i < document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (document, i);
      gboolean found = object->found;

      if (g_strcmp0 (object->class_name, from) != 0)
        continue;

      ScObject *renamed = sc_document_edit_object (document, object->id);
      sc_classes_assign (document, renamed, to);
      renamed->found = found;
    }
}

static void
rename_on_pages (ScDocument *document, const char *from, const char *to)
{
  g_autoptr (GPtrArray) pages = document->pages;

  document->pages = sc_pages_new ();
  for (guint i = 0; i < pages->len; i++)
    {
      const ScPage *page = pages->pdata[i];
      ScDocument *work = sc_document_copy (page->work);

      rename_in_objects (work, from, to);
      sc_pages_add (document->pages, page->number, page->bounds, work);
    }
}

void
sc_classes_rename (ScDocument *document, const char *from, const char *to)
{
  g_autofree char *old_name = g_strdup (from), *new_name = sc_tidy_name (to);
  g_autoptr (GPtrArray) classes = steal_classes (document);
  gboolean merges = new_name != NULL && !g_str_equal (new_name, old_name)
                    && g_ptr_array_find_with_equal_func (classes, new_name, g_str_equal, NULL);

  for (guint i = 0; i < classes->len; i++)
    if (!g_str_equal (classes->pdata[i], old_name))
      sc_document_add_class (document, classes->pdata[i]);
    else if (!merges)
      sc_document_add_class (document, new_name);

  rename_in_objects (document, old_name, new_name);
  if (document->pages != NULL)
    rename_on_pages (document, old_name, new_name);
  if (g_strcmp0 (document->search.class_name, old_name) == 0)
    document->search.class_name = g_intern_string (new_name);
}

void
sc_classes_put_first (ScDocument *document, const char *const *names)
{
  g_autoptr (GPtrArray) classes = steal_classes (document);

  for (; *names != NULL; names++)
    sc_document_add_class (document, *names);
  for (guint i = 0; i < classes->len; i++)
    sc_document_add_class (document, classes->pdata[i]);
}

GStrv
sc_classes_list (const ScDocument *document)
{
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();
  gboolean needs_default = FALSE;

  for (guint i = 0; i < document->classes->len; i++)
    g_strv_builder_add (list, document->classes->pdata[i]);
  for (guint i = 0; i < document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (document, i);

      needs_default |= object->class_name == NULL && !sc_prompts_are_empty (object->prompts);
    }
  if (needs_default
      && !g_ptr_array_find_with_equal_func (document->classes, SC_DEFAULT_CLASS, g_str_equal, NULL))
    g_strv_builder_add (list, SC_DEFAULT_CLASS);
  return g_strv_builder_end (list);
}

int
sc_classes_number (const char *const *list, const ScObject *object)
{
  for (int i = 0; list[i] != NULL; i++)
    if (g_str_equal (list[i], object->class_name != NULL ? object->class_name : SC_DEFAULT_CLASS))
      return i + 1;
  return 0;
}
