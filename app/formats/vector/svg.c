#include "app/formats/vector/svg.h"

#include "app/error.h"
#include "app/formats/vector/tracer.h"
#include "app/formats/vector/trap.h"
#include "gpu/core/host-memory.h"

/* libxml2 refuses an attribute of 10 MB, and renderers are quicker with short paths. */
#define PATH_BYTES 65536
/* The ground keeps this far from a cut-out's edge, where it would show as a fringe. */
#define GROUND_INSET 2

static GString *
begin_file (const ScDrawing *drawing)
{
  GString *text = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  ScRect view = drawing->view;

  g_string_append_printf (text,
                          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                          "viewBox=\"%d %d %d %d\" preserveAspectRatio=\"none\">\n",
                          drawing->width, drawing->height, view.x, view.y, view.width, view.height);
  if (drawing->background >= 0)
    g_string_append_printf (text,
                            "<rect id=\"background\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" "
                            "fill=\"#%06x\"/>\n",
                            view.x, view.y, view.width, view.height, drawing->background);
  return text;
}

static GBytes *
end_file (GString *text)
{
  g_string_append (text, "</svg>\n");
  return g_string_free_to_bytes (text);
}

static GArray *
place_traps (const ScDrawing *drawing, int ground)
{
  g_autofree int *rgb = g_new0 (int, drawing->n_layers + 1);

  for (int i = 0; i < drawing->n_layers; i++)
    rgb[i + 1] = drawing->layers[i].rgb;
  return sc_traps_place (&drawing->plane, rgb, ground);
}

static void
put_islands (GString *text, ScTracer *tracer, int value, const char *attributes)
{
  g_autoptr (GString) data = g_string_new (NULL);

  for (gboolean has_more = TRUE; has_more; g_string_truncate (data, 0))
    {
      ScPath path = sc_path_begin (data);

      while (has_more && data->len < PATH_BYTES)
        has_more = sc_tracer_next (tracer, value, &path);
      if (data->len > 0)
        g_string_append_printf (text, "<path%s d=\"%s\"/>\n", attributes, data->str);
    }
}

/* Takes the traps of that value, from `*next` on. */
static void
put_traps (GString *text, const GArray *traps, guint *next, int value)
{
  const ScTrap *list = (const ScTrap *) traps->data;

  while (*next < traps->len && list[*next].value == value)
    {
      ScPath path = sc_path_begin (g_string_append (text, "<path class=\"trap\" d=\""));

      for (gsize limit = text->len + PATH_BYTES;
           text->len < limit && *next < traps->len && list[*next].value == value; ++*next)
        {
          ScRect area = list[*next].area;
          int right = area.x + area.width, bottom = area.y + area.height;

          sc_path_move (&path, (ScVector){ area.x, area.y });
          sc_path_add (&path, &(ScSegment){ .end = { right, area.y } });
          sc_path_add (&path, &(ScSegment){ .end = { right, bottom } });
          sc_path_add (&path, &(ScSegment){ .end = { area.x, bottom } });
          sc_path_close (&path);
        }
      g_string_append (text, "\"/>\n");
    }
}

/* 1 where nothing within GROUND_INSET is bare. Returns whether that is everywhere. */
static gboolean
mark_ground (const ScValuePlane *plane, uint16_t *ground)
{
  gboolean is_whole = TRUE;

  for (ptrdiff_t pixel = 0; pixel < sc_index (0, plane->height, plane->width); pixel++)
    ground[pixel] = 1;
  for (int y = 0; y < plane->height; y++)
    for (int x = 0; x < plane->width; x++)
      {
        int left = x;

        while (x < plane->width && plane->values[sc_index (x, y, plane->width)] == 0)
          x++;
        if (x == left)
          continue;
        is_whole = FALSE;
        left = MAX (left - GROUND_INSET, 0);
        for (int row = MAX (y - GROUND_INSET, 0); row <= MIN (y + GROUND_INSET, plane->height - 1);
             row++)
          memset (ground + sc_index (left, row, plane->width), 0,
                  (MIN (x + GROUND_INSET, plane->width) - left) * sizeof *ground);
      }
  return is_whole;
}

/* The first ink lies under the whole poster, so that no background shows at any seam. Where nothing
 * is bare, it needs no other outline. */
static gboolean
put_ground (GString *text, const ScValuePlane *plane, gboolean *is_whole)
{
  g_autofree uint16_t *ground =
      sc_host_allocate ((gsize) plane->width * plane->height * sizeof *ground);

  if (ground == NULL)
    return FALSE;
  *is_whole = mark_ground (plane, ground);

  g_autoptr (ScTracer) tracer =
      sc_tracer_new (&(ScValuePlane){ plane->width, plane->height, ground });
  if (tracer != NULL)
    put_islands (text, tracer, 1, *is_whole ? "" : " class=\"trap\"");
  return tracer != NULL;
}

static gboolean
put_inks (GString *text, const ScDrawing *drawing)
{
  g_autoptr (GArray) traps = place_traps (drawing, 1);
  g_autoptr (ScTracer) tracer = sc_tracer_new (&drawing->plane);
  guint next_trap = 0;

  if (traps == NULL || tracer == NULL)
    return FALSE;
  for (int value = 1; value <= drawing->n_layers; value++)
    {
      const ScSvgLayer *ink = &drawing->layers[value - 1];
      gboolean is_done = FALSE;

      g_string_append_printf (text, "<g id=\"ink-%d\" fill=\"#%06x\">\n", ink->number, ink->rgb);
      if (value == 1 && drawing->n_layers > 1 && !put_ground (text, &drawing->plane, &is_done))
        return FALSE;
      put_traps (text, traps, &next_trap, value);
      if (!is_done)
        put_islands (text, tracer, value, "");
      g_string_append (text, "</g>\n");
    }
  return TRUE;
}

/* XML cannot hold most control characters, even as references. */
static char *
escape (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  GString *text = g_string_new (NULL);

  for (const char *next = valid; *next != '\0'; next = g_utf8_next_char (next))
    {
      gunichar letter = g_utf8_get_char (next);

      if (letter < 128 && strchr ("<>&\"\t\n\r", (int) letter) != NULL)
        g_string_append_printf (text, "&#%u;", letter);
      else
        g_string_append_unichar (
            text, letter < 32 || letter == 0xfffe || letter == 0xffff ? 0xfffd : letter);
    }
  return g_string_free (text, FALSE);
}

static void
put_object (GString *text, ScTracer *tracer, int value, const ScSvgLayer *object)
{
  g_autofree char *name = escape (object->name);
  g_autofree char *class_name = object->class_name != NULL ? escape (object->class_name) : NULL;

  g_string_append_printf (text, "<path id=\"object-%d\" data-name=\"%s\"", object->number, name);
  if (class_name != NULL)
    g_string_append_printf (text, " data-class=\"%s\"", class_name);
  g_string_append_printf (text, " fill=\"#%06x\" d=\"", object->rgb);

  ScPath path = sc_path_begin (text);
  while (sc_tracer_next (tracer, value, &path))
    continue;
  g_string_append_printf (text, "\"><title>%s</title></path>\n", name);
}

/* Their traps are rectangles in a group apart, so that each path is a true outline. */
static gboolean
put_objects (GString *text, const ScDrawing *drawing)
{
  g_autoptr (GArray) traps = place_traps (drawing, 0);
  g_autoptr (ScTracer) tracer = sc_tracer_new (&drawing->plane);

  if (traps == NULL || tracer == NULL)
    return FALSE;
  for (guint i = 0; i < traps->len; i++)
    {
      const ScTrap *trap = &g_array_index (traps, ScTrap, i);

      g_string_append_printf (
          text, "%s<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n%s",
          i == 0 ? "<g class=\"trap\" shape-rendering=\"crispEdges\">\n" : "", trap->area.x,
          trap->area.y, trap->area.width, trap->area.height, drawing->layers[trap->value - 1].rgb,
          i + 1 == traps->len ? "</g>\n" : "");
    }
  for (int value = 1; value <= drawing->n_layers; value++)
    put_object (text, tracer, value, &drawing->layers[value - 1]);
  return TRUE;
}

static GBytes *
encode (const ScDrawing *drawing, gboolean (*put) (GString *, const ScDrawing *), GError **error)
{
  g_autoptr (GString) text = begin_file (drawing);

  if (drawing->n_layers == 0 || put (text, drawing))
    return end_file (g_steal_pointer (&text));
  sc_fail_memory (error);
  return NULL;
}

GBytes *
sc_svg_encode_poster (const ScDrawing *drawing, GError **error)
{
  return encode (drawing, put_inks, error);
}

GBytes *
sc_svg_encode_objects (const ScDrawing *drawing, GError **error)
{
  return encode (drawing, put_objects, error);
}
