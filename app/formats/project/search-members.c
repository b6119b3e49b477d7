#include "app/formats/project/search-members.h"

#include "app/document/pages.h"
#include "app/document/search.h"
#include "app/formats/project/members.h"
#include "app/formats/project/object-read.h"
#include "app/formats/project/object-write.h"

#define LARGEST_NUMBER 1e30

static JsonObject *
get_object (JsonObject *parent, const char *name)
{
  return sc_json_object (json_object_get_member (parent, name));
}

static gboolean
read_numbers (JsonObject *parent, const char *name, guint count, double min, double max,
              double *values)
{
  JsonArray *list = parent != NULL ? sc_json_array (json_object_get_member (parent, name)) : NULL;
  gboolean valid = list != NULL && json_array_get_length (list) == count;

  for (guint i = 0; valid && i < count; i++)
    valid = sc_json_number (json_array_get_element (list, i), &values[i]) && values[i] >= min
            && values[i] <= max;
  return valid;
}

static void
write_numbers (JsonObject *parent, const char *name, const double *values, int count)
{
  JsonArray *list = json_array_new ();

  for (int i = 0; i < count; i++)
    json_array_add_double_element (list, values[i]);
  json_object_set_array_member (parent, name, list);
}

static JsonObject *
add_object (JsonObject *parent, const char *name)
{
  JsonObject *child = json_object_new ();

  json_object_set_object_member (parent, name, child);
  return child;
}

static gboolean
read_lesson (JsonObject *root, ScSearch *search, GError **error)
{
  JsonObject *members = get_object (root, "lesson");
  ScLesson *lesson = &search->lesson;
  const char *class_name = NULL;
  double channels[3];

  if (!json_object_has_member (root, "lesson"))
    return TRUE;
  if (!read_numbers (members, "channels", 3, 1, G_MAXUINT16, channels)
      || !read_numbers (members, "weights", 3, -LARGEST_NUMBER, LARGEST_NUMBER, lesson->weights)
      || !sc_json_number (json_object_get_member (members, "radius"), &lesson->radius)
      || !(lesson->radius >= SC_SMALLEST_RADIUS && lesson->radius <= SC_LARGEST_RADIUS))
    return sc_member_fail (error, "lesson");
  for (int c = 0; c < 3; c++)
    lesson->channels[c] = (int) channels[c] - 1;
  if (!sc_member_read_text (members, "class", &class_name, error))
    return FALSE;

  g_autofree char *tidy = sc_tidy_name (class_name);
  search->class_name = g_intern_string (tidy);
  return TRUE;
}

static void
write_lesson (JsonObject *root, const ScSearch *search)
{
  const ScLesson *lesson = &search->lesson;
  const int *channels = lesson->channels;
  JsonObject *members = add_object (root, "lesson");

  json_object_set_array_member (
      members, "channels",
      sc_json_new_ints ((const int[]){ channels[0] + 1, channels[1] + 1, channels[2] + 1 }, 3));
  write_numbers (members, "weights", lesson->weights, 3);
  json_object_set_double_member (members, "radius", lesson->radius);
  if (search->class_name != NULL)
    sc_json_set_text (members, "class", search->class_name);
}

static gboolean
read_scale (JsonObject *root, ScScale *scale, GError **error)
{
  JsonObject *members = get_object (root, "scale");
  const char *unit =
      members != NULL ? sc_json_string (json_object_get_member (members, "unit")) : NULL;

  if (!json_object_has_member (root, "scale"))
    return TRUE;
  return (unit != NULL && g_str_is_ascii (unit)
          && g_strlcpy (scale->unit, unit, sizeof scale->unit) < sizeof scale->unit
          && read_numbers (members, "pixel-size", 2, 1 / LARGEST_NUMBER, LARGEST_NUMBER,
                           scale->size))
         || sc_member_fail (error, "scale");
}

static gboolean
read_prompts (JsonObject *members, const char *name, ScRect bounds, ScPrompts **prompts,
              GError **error)
{
  JsonObject *found = get_object (members, name);

  if (found == NULL)
    return !json_object_has_member (members, name) || sc_member_fail (error, name);
  *prompts = sc_prompts_copy (NULL);
  return sc_project_read_prompts (found, bounds, *prompts, error);
}

/* The marks of a page that belong to no object. */
static gboolean
read_marks (JsonObject *members, ScRect bounds, ScDocument *work, GError **error)
{
  return read_prompts (members, "examples", bounds, &work->search.examples, error)
         && read_prompts (members, "edge-marks", bounds, &work->edge_marks, error)
         && sc_member_read_region (members, "rejected", bounds, &work->search.rejected, error);
}

static void
write_marks (JsonObject *members, ScRect bounds, const ScDocument *work, gint64 *dabs_left)
{
  if (work->search.examples != NULL)
    sc_project_write_prompts (add_object (members, "examples"), work->search.examples, bounds,
                              dabs_left);
  if (work->edge_marks != NULL)
    sc_project_write_prompts (add_object (members, "edge-marks"), work->edge_marks, bounds,
                              dabs_left);
  sc_member_write_region (members, "rejected", work->search.rejected, bounds);
}

static gboolean
read_page (JsonObject *members, int open_page, ScDocument *document, GError **error)
{
  GPtrArray *pages = document->pages;
  int last = pages->len > 0 ? ((const ScPage *) pages->pdata[pages->len - 1])->number : 0,
      number = 0;
  ScRect bounds = { 0 };

  if (members == NULL
      || !sc_json_int (json_object_get_member (members, "page"), 1, G_MAXINT, &number)
      || !sc_json_int (json_object_get_member (members, "width"), 1, SC_MAX_SIDE, &bounds.width)
      || !sc_json_int (json_object_get_member (members, "height"), 1, SC_MAX_SIDE, &bounds.height)
      || (gint64) bounds.width * bounds.height > (gint64) SC_MAX_MEGAPIXELS * 1000000
      || number <= last || number == open_page)
    return sc_member_fail (error, "pages");

  ScDocument *work = sc_document_new (NULL);
  sc_pages_add (pages, number, bounds, work);
  if (!sc_project_read_objects (members, bounds, work, error))
    return FALSE;
  for (guint i = 0; i < work->objects->len; i++)
    sc_document_add_class (document, sc_document_object_at (work, i)->class_name);
  return read_marks (members, bounds, work, error);
}

static gboolean
read_pages (JsonNode *node, int open_page, ScDocument *document, GError **error)
{
  JsonArray *list = sc_json_array (node);

  if (list == NULL)
    return node == NULL || sc_member_fail (error, "pages");
  document->pages = sc_pages_new ();
  for (guint i = 0; i < json_array_get_length (list); i++)
    if (!read_page (sc_json_object (json_array_get_element (list, i)), open_page, document, error))
      return FALSE;
  return TRUE;
}

static gboolean
write_pages (JsonObject *root, const GPtrArray *pages, gint64 *dabs_left, GError **error)
{
  JsonArray *list = json_array_new ();

  json_object_set_array_member (root, "pages", list);
  for (guint i = 0; i < pages->len; i++)
    {
      const ScPage *page = pages->pdata[i];
      JsonObject *members = json_object_new ();

      json_array_add_object_element (list, members);
      json_object_set_int_member (members, "page", page->number);
      json_object_set_int_member (members, "width", page->bounds.width);
      json_object_set_int_member (members, "height", page->bounds.height);
      write_marks (members, page->bounds, page->work, dabs_left);
      if (!sc_project_write_objects (members, page->work, page->bounds, dabs_left, error))
        return FALSE;
      json_object_remove_member (members, "classes");
    }
  return TRUE;
}

gboolean
sc_project_read_counting (JsonObject *root, int page, ScRect bounds, ScDocument *document,
                          GError **error)
{
  ScSearch *search = &document->search;
  gboolean is_counted = FALSE;

  if (!read_lesson (root, search, error) || !read_marks (root, bounds, document, error)
      || !read_scale (root, &document->scale, error)
      || !sc_member_read_flag (root, "counted", &is_counted, error)
      || !read_pages (json_object_get_member (root, "pages"), MAX (page, 1), document, error))
    return FALSE;
  search->must_learn = search->examples != NULL && search->lesson.radius == 0;
  if (is_counted)
    {
      search->counted_lesson = search->lesson;
      search->counted_params = document->params;
    }
  else
    sc_search_remove_finds (document);
  return TRUE;
}

gboolean
sc_project_write_counting (JsonObject *root, const ScDocument *document, gint64 *dabs_left,
                           GError **error)
{
  const ScSearch *search = &document->search;

  if (search->lesson.radius > 0 && !search->must_learn)
    write_lesson (root, search);
  if (sc_document_is_counting (document) && !sc_search_is_due (document))
    json_object_set_boolean_member (root, "counted", TRUE);
  write_marks (root, sc_document_bounds (document), document, dabs_left);
  if (document->scale.size[0] > 0)
    {
      JsonObject *members = add_object (root, "scale");

      write_numbers (members, "pixel-size", document->scale.size, 2);
      sc_json_set_text (members, "unit", document->scale.unit);
    }
  return document->pages == NULL || document->pages->len == 0
         || write_pages (root, document->pages, dabs_left, error);
}
