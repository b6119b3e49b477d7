#include "app/formats/image/tiff-stack.h"

#include <libxml/parser.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

enum
{
  CHANNEL,
  DEPTH,
  TIME,
  N_AXES
};

/* One image of the file. Plane number `c * step[CHANNEL] + z * step[DEPTH] + ...` is in that
 * element of `directories`. */
typedef struct
{
  guint64 size[N_AXES], step[N_AXES], n_planes;
  guint *directories;
  ScTiffPage page;
} Series;

/* Returns FALSE if the file has too few directories. */
static gboolean
begin_series (ScTiffStack *stack, Series *series, const char *order, guint n_directories)
{
  series->n_planes = 1;
  for (const char *letter = order; *letter != '\0'; letter++)
    for (int axis = 0; axis < N_AXES; axis++)
      if (*letter == "CZT"[axis] && series->step[axis] == 0)
        {
          series->step[axis] = series->n_planes;
          series->n_planes *= CLAMP (series->size[axis], 1, G_MAXINT);
          stack->is_partial |= stack->directories->len + series->n_planes > n_directories;
          if (stack->is_partial)
            return FALSE;
        }
  if (series->step[CHANNEL] * series->step[DEPTH] * series->step[TIME] == 0)
    return FALSE;
  series->page.n_channels = MAX (series->size[CHANNEL], 1);
  series->directories = g_new (guint, series->n_planes);
  for (guint plane = 0; plane < series->n_planes; plane++)
    series->directories[plane] = stack->directories->len + plane;
  return TRUE;
}

static void
end_series (ScTiffStack *stack, Series *series)
{
  for (guint64 plane = 0; plane < series->n_planes; plane++)
    if (plane / series->step[CHANNEL] % series->page.n_channels == 0)
      {
        series->page.first = stack->directories->len;
        g_array_append_val (stack->pages, series->page);
        for (guint c = 0; c < series->page.n_channels; c++)
          g_array_append_val (stack->directories,
                              series->directories[plane + c * series->step[CHANNEL]]);
      }
  g_free (series->directories);
}

static const char *
get_imagej_value (GStrv lines, const char *key, const char *otherwise)
{
  for (; *lines != NULL; lines++)
    if (g_str_has_prefix (*lines, key))
      return g_strstrip (*lines + strlen (key));
  return otherwise;
}

static gboolean
parse_imagej (ScTiffStack *stack, const char *description, guint n_directories, ScTiffPage *scale)
{
  g_auto (GStrv) lines = g_strsplit (description, "\n", -1);
  guint64 images = g_ascii_strtoull (get_imagej_value (lines, "images=", "1"), NULL, 10),
          channels = g_ascii_strtoull (get_imagej_value (lines, "channels=", "1"), NULL, 10);

  scale->unit = g_string_chunk_insert (stack->units, get_imagej_value (lines, "unit=", ""));
  stack->is_partial = images > n_directories;

  Series series = { { channels, n_directories / MAX (channels, 1), 1 }, .page = *scale };

  if (channels == 0 || n_directories % channels != 0
      || !begin_series (stack, &series, "CZT", n_directories))
    return FALSE;
  end_series (stack, &series);
  return TRUE;
}

static const char *
get_text (xmlNode *node, const char *name, const char *otherwise)
{
  xmlAttr *attribute = node != NULL ? xmlHasProp (node, BAD_CAST name) : NULL;

  return attribute != NULL && attribute->type == XML_ATTRIBUTE_NODE && attribute->children != NULL
                 && attribute->children->content != NULL
             ? (const char *) attribute->children->content
             : otherwise;
}

static guint64
get_count (xmlNode *node, const char *name, const char *otherwise)
{
  guint64 count = g_ascii_strtoull (get_text (node, name, otherwise), NULL, 10);

  return MIN (count, G_MAXINT);
}

/* The first of `node` and its later siblings with that name. */
static xmlNode *
find (xmlNode *node, const char *name)
{
  while (node != NULL
         && !(node->type == XML_ELEMENT_NODE && xmlStrEqual (node->name, BAD_CAST name)))
    node = node->next;
  return node;
}

static ScTiffPage
read_ome_scale (ScTiffStack *stack, xmlNode *pixels)
{
  const char *across = get_text (pixels, "PhysicalSizeX", NULL),
             *unit = get_text (pixels, "PhysicalSizeXUnit", "µm");

  if (across == NULL || !g_str_equal (unit, get_text (pixels, "PhysicalSizeYUnit", unit)))
    return (ScTiffPage){ 0 };
  return (ScTiffPage){ .unit = g_string_chunk_insert_const (stack->units, unit),
                       .pixel_size = {
                           g_ascii_strtod (across, NULL),
                           g_ascii_strtod (get_text (pixels, "PhysicalSizeY", across), NULL) } };
}

/* Each TiffData element puts a run of planes into a run of directories. */
static void
place_ome_planes (Series *series, xmlNode *pixels, guint n_directories)
{
  for (xmlNode *run = find (pixels->children, "TiffData"); run != NULL;
       run = find (run->next, "TiffData"))
    {
      guint64 plane = get_count (run, "FirstC", "0") * series->step[CHANNEL]
                      + get_count (run, "FirstZ", "0") * series->step[DEPTH]
                      + get_count (run, "FirstT", "0") * series->step[TIME],
              directory = get_count (run, "IFD", "0");

      for (guint64 left = get_count (run, "PlaneCount", "1");
           left > 0 && plane < series->n_planes && directory < n_directories; left--)
        series->directories[plane++] = directory++;
    }
}

static gboolean
parse_ome (ScTiffStack *stack, const char *description, guint n_directories, ScTiffPage *scale)
{
  g_autoptr (xmlDoc) xml = xmlReadDoc (BAD_CAST description, NULL, NULL,
                                       XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  xmlNode *ome = xml != NULL ? find (xml->children, "OME") : NULL;

  for (xmlNode *image = find (ome != NULL ? ome->children : NULL, "Image"); image != NULL;
       image = find (image->next, "Image"))
    {
      xmlNode *pixels = find (image->children, "Pixels");

      if (pixels == NULL)
        return FALSE;

      guint64 interleaved = get_count (find (pixels->children, "Channel"), "SamplesPerPixel", "1");
      Series series = { { get_count (pixels, "SizeC", "1") / MAX (interleaved, 1),
                          get_count (pixels, "SizeZ", "1"), get_count (pixels, "SizeT", "1") },
                        .page = read_ome_scale (stack, pixels) };

      *scale = stack->pages->len == 0 ? series.page : *scale;
      if (!begin_series (stack, &series, get_text (pixels, "DimensionOrder", "CZT"), n_directories))
        return FALSE;
      place_ome_planes (&series, pixels, n_directories);
      end_series (stack, &series);
    }
  return stack->pages->len > 0;
}

static gboolean
has_channels (const ScTiffStack *stack)
{
  return stack->directories->len > stack->pages->len;
}

ScTiffStack *
sc_tiff_stack_parse (const char *description, guint n_directories, gboolean may_merge)
{
  ScTiffStack *stack = g_new (ScTiffStack, 1);
  ScTiffPage page = { 0 };

  *stack = (ScTiffStack){ .pages = g_array_new (FALSE, FALSE, sizeof (ScTiffPage)),
                          .directories = g_array_new (FALSE, FALSE, sizeof (guint)),
                          .units = g_string_chunk_new (16) };
  if (description != NULL
      && (g_str_has_prefix (description, "ImageJ=") ? parse_imagej : parse_ome) (
          stack, description, n_directories, &page)
      && (has_channels (stack) ? may_merge : stack->pages->len == n_directories))
    return stack;

  g_array_set_size (stack->pages, 0);
  g_array_set_size (stack->directories, 0);
  for (page.n_channels = 1; page.first < n_directories; page.first++)
    {
      g_array_append_val (stack->pages, page);
      g_array_append_val (stack->directories, page.first);
    }
  return stack;
}

void
sc_tiff_stack_free (ScTiffStack *stack)
{
  g_array_unref (stack->pages);
  g_array_unref (stack->directories);
  g_string_chunk_free (stack->units);
  g_free (stack);
}
