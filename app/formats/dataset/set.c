#include "app/formats/dataset/set.h"

#include "app/document/object.h"
#include "app/error.h"

static void
clear_object (gpointer data)
{
  ScEntryObject *object = data;

  g_free (object->class_name);
  g_free (object->name);
}

static void
free_entry (gpointer data)
{
  ScEntry *entry = data;

  g_free (entry->source);
  g_free (entry->image);
  g_array_unref (entry->objects);
  g_array_unref (entry->shapes);
  g_free (entry->object_mask);
  g_free (entry->class_mask);
  g_clear_error (&entry->failure);
  g_ptr_array_unref (entry->problems);
  g_ptr_array_unref (entry->notes);
  g_free (entry);
}

ScDataset *
sc_dataset_new (void)
{
  ScDataset *set = g_new0 (ScDataset, 1);

  set->entries = g_ptr_array_new_with_free_func (free_entry);
  set->classes = g_ptr_array_new_with_free_func (g_free);
  set->colors = g_array_new (FALSE, FALSE, sizeof (int));
  set->problems = g_ptr_array_new_with_free_func (g_free);
  set->notes = g_ptr_array_new_with_free_func (g_free);
  set->files = g_ptr_array_new_with_free_func (g_free);
  return set;
}

void
sc_dataset_free (ScDataset *set)
{
  g_ptr_array_unref (set->entries);
  g_ptr_array_unref (set->classes);
  g_array_unref (set->colors);
  g_ptr_array_unref (set->problems);
  g_ptr_array_unref (set->notes);
  g_ptr_array_unref (set->files);
  g_free (set->folder);
  g_free (set);
}

ScEntry *
sc_dataset_add_entry (ScDataset *set, const char *source, const char *image)
{
  ScEntry *entry = g_new0 (ScEntry, 1);

  entry->source = g_strdup (source);
  if (image != NULL && *image != '\0')
    entry->image = g_strdelimit (g_strdup (image), "\\", '/');
  entry->objects = g_array_new (FALSE, FALSE, sizeof (ScEntryObject));
  entry->shapes = g_array_new (FALSE, FALSE, sizeof (ScShape));
  entry->problems = g_ptr_array_new_with_free_func (g_free);
  entry->notes = g_ptr_array_new_with_free_func (g_free);
  g_array_set_clear_func (entry->objects, clear_object);
  g_array_set_clear_func (entry->shapes, (GDestroyNotify) sc_shape_clear);
  g_ptr_array_add (set->entries, entry);
  return entry;
}

guint
sc_entry_add_object (ScEntry *entry, const char *class_name, const char *name, gboolean crowd)
{
  ScEntryObject object = { sc_tidy_name (class_name), sc_tidy_name (name), crowd };

  return g_array_append_val (entry->objects, object)->len - 1;
}

void
sc_entry_add_shape (ScEntry *entry, guint object, ScShape shape)
{
  shape.object = object;
  g_array_append_val (entry->shapes, shape);
}

ScShape
sc_shape_new_box (double left, double top, double right, double bottom)
{
  ScShape shape = { SC_SHAPE_BOX, sc_polygon_new () };

  sc_polygon_add (shape.vertices, MIN (left, right), MIN (top, bottom));
  sc_polygon_add (shape.vertices, MAX (left, right), MAX (top, bottom));
  return shape;
}

void
sc_messages_add (GPtrArray *messages, const char *path, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *name = sc_path_display (path), *valid = g_utf8_make_valid (text, -1);

  g_ptr_array_add (messages, g_strdup_printf ("%s: %s", name, valid));
}
