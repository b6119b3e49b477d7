#include "config.h"

#include "app/formats/dataset/voc.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>
#include <math.h>

#include "app/error.h"
#include "app/io/text.h"

/* CVAT's lines are NAME:R,G,B:PARTS:ACTIONS, where only the name may hold more colons. */
#define LABELMAP_LINE "^(.*?):\\s*(?:(\\d{1,3}), *(\\d{1,3}), *(\\d{1,3})(?::[^:]*){0,2}|::)\\s*$"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)

/* The number's bits are dealt to red, green and blue in turn, from their highest bits down. */
int
sc_voc_color (int number)
{
  int rgb = 0;

  for (int bit = 0; bit < 24; bit++)
    rgb |= (number >> bit & 1) << (23 - 8 * (bit % 3) - bit / 3);
  return rgb;
}

static void
add_class (ScDataset *set, const char *name, int rgb)
{
  g_ptr_array_add (set->classes, sc_tidy_name (name));
  g_array_append_val (set->colors, rgb);
}

void
sc_voc_use_pascal_classes (ScDataset *set)
{
  static const char *const names[] = {
    "aeroplane", "bicycle",     "bird",  "boat",        "bottle", "bus",      "car",
    "cat",       "chair",       "cow",   "diningtable", "dog",    "horse",    "motorbike",
    "person",    "pottedplant", "sheep", "sofa",        "train",  "tvmonitor"
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    add_class (set, names[i], sc_voc_color ((int) i + 1));
}

static int
read_color (const GMatchInfo *match)
{
  int rgb = 0;

  for (int c = 0; c < 3; c++)
    {
      g_autofree char *digits = g_match_info_fetch (match, 2 + c);

      if (digits == NULL || *digits == '\0')
        return -1;
      rgb = rgb << 8 | (int) MIN (g_ascii_strtoll (digits, NULL, 10), 255);
    }
  return rgb;
}

gboolean
sc_voc_read_labelmap (GBytes *contents, ScDataset *set, GError **error)
{
  g_autofree char *text = sc_text_decode (contents, error);
  g_auto (GStrv) lines = text != NULL ? sc_text_split_lines (text) : NULL;
  g_autoptr (GRegex) pattern = g_regex_new (LABELMAP_LINE, G_REGEX_RAW, 0, NULL);
  gboolean has_background = FALSE, had_fields = FALSE;
  int last = -1; /* the line of the class before */

  for (int i = 0; lines != NULL && lines[i] != NULL; i++)
    {
      g_autoptr (GMatchInfo) match = NULL;
      gboolean has_fields = g_regex_match (pattern, lines[i], 0, &match);
      g_autofree char *written = has_fields ? g_match_info_fetch (match, 1) : g_strdup (lines[i]),
                      *name = sc_tidy_name (written);
      int rgb = has_fields ? read_color (match) : -1;

      if (name == NULL || (!has_fields && (*name == '#' || g_str_equal (name, "__ignore__"))))
        continue;
      if (!has_fields && g_regex_match_simple (":\\s*\\d.*::\\W*$", name, G_REGEX_RAW, 0))
        return sc_fail (error, _ ("Line %d is not NAME:R,G,B::"), i + 1);
      /* Such a line would shift the numbers of all classes after it. */
      if (last >= 0 && has_fields != had_fields)
        return sc_fail (error, _ ("Line %d is not NAME:R,G,B::"), has_fields ? last + 1 : i + 1);
      had_fields = has_fields;
      last = i;
      if (!has_background
          && (rgb == 0 || g_regex_match_simple ("^_*background_*$", name, G_REGEX_CASELESS, 0)))
        {
          has_background = TRUE;
          set->background = MAX (rgb, 0);
        }
      else
        add_class (set, name, rgb);
    }
  return lines != NULL;
}

GBytes *
sc_voc_encode_labelmap (const GPtrArray *classes)
{
  GString *text = g_string_new ("# label:color_rgb:parts:actions\nbackground:0,0,0::\n");

  for (guint i = 0; i < classes->len; i++)
    {
      int rgb = sc_voc_color ((int) i + 1);

      g_string_append_printf (text, "%s:%d,%d,%d::\n", (const char *) classes->pdata[i], rgb >> 16,
                              rgb >> 8 & 255, rgb & 255);
    }
  return g_string_free_to_bytes (text);
}

static gboolean
is_element (const xmlNode *node, const char *name)
{
  return node->type == XML_ELEMENT_NODE && g_str_equal (node->name, name);
}

static const xmlNode *
find_child (const xmlNode *parent, const char *name)
{
  const xmlNode *child = parent != NULL ? parent->children : NULL;

  while (child != NULL && !is_element (child, name))
    child = child->next;
  return child;
}

/* Entities that the file defines are not followed. */
static char *
read_text (const xmlNode *parent, const char *name)
{
  const xmlNode *element = find_child (parent, name);
  g_autoptr (GString) text = g_string_new (NULL);

  for (const xmlNode *piece = element != NULL ? element->children : NULL; piece != NULL;
       piece = piece->next)
    if (piece->type == XML_TEXT_NODE || piece->type == XML_CDATA_SECTION_NODE)
      g_string_append (text, (const char *) piece->content);
  return sc_tidy_name (text->str);
}

static gboolean
read_number (const xmlNode *parent, const char *name, double *number)
{
  g_autofree char *text = read_text (parent, name);
  char *end = NULL;

  if (text == NULL)
    return FALSE;
  *number = g_ascii_strtod (text, &end);
  return *end == '\0' && fabs (*number) <= SC_MAX_COORDINATE;
}

static void
read_object (const xmlNode *element, guint index, ScEntry *entry)
{
  const xmlNode *box = find_child (element, "bndbox");
  g_autofree char *name = read_text (element, "name");
  double left = 0, top = 0, right = 0, bottom = 0;

  /* VOC counts pixels from 1, and includes the last. */
  if (name != NULL && read_number (box, "xmin", &left) && read_number (box, "ymin", &top)
      && read_number (box, "xmax", &right) && read_number (box, "ymax", &bottom))
    sc_entry_add_shape (entry, sc_entry_add_object (entry, name, NULL, FALSE),
                        sc_shape_new_box (left - 1, top - 1, right, bottom));
  else
    sc_messages_add (entry->problems, entry->source, _ ("Entry %u of “%s” has no valid “%s”"),
                     index + 1, "object", name == NULL ? "name" : "bndbox");
}

ScEntry *
sc_voc_read_boxes (GBytes *contents, const char *path, ScDataset *set)
{
  g_autoptr (xmlParserCtxt) parser = xmlNewParserCtxt ();
  g_autoptr (xmlDoc) document = xmlCtxtReadMemory (
      parser, g_bytes_get_data (contents, NULL), (int) MIN (g_bytes_get_size (contents), G_MAXINT),
      NULL, NULL, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  const xmlNode *root = xmlDocGetRootElement (document);

  if (root != NULL && !is_element (root, "annotation"))
    return NULL;

  /* Renamed sets keep the old "filename", and VOC's readers go by this file's stem. */
  ScEntry *entry = sc_dataset_add_entry (set, path, NULL);
  double width = 0, height = 0;
  guint index = 0;

  if (root == NULL)
    {
      const xmlError *problem = xmlCtxtGetLastError (parser);
      g_autofree char *detail = sc_tidy_name (problem != NULL ? problem->message : NULL);

      sc_fail (&entry->failure, _ ("The file is not valid %s at line %d: %s"), "XML",
               problem != NULL ? problem->line : 1, detail != NULL ? detail : "");
      return entry;
    }
  if (read_number (find_child (root, "size"), "width", &width)
      && read_number (find_child (root, "size"), "height", &height))
    {
      entry->width = (int) MAX (width, 0);
      entry->height = (int) MAX (height, 0);
    }
  for (const xmlNode *child = root->children; child != NULL; child = child->next)
    if (is_element (child, "object"))
      read_object (child, index++, entry);
  return entry;
}

static xmlNode *
add_element (xmlNode *parent, const char *name, const char *text)
{
  g_autofree char *valid = text != NULL ? sc_tidy_name (text) : NULL;

  return xmlNewTextChild (parent, NULL, BAD_CAST name, BAD_CAST valid);
}

static void
add_number (xmlNode *parent, const char *name, int number)
{
  g_autofree char *text = g_strdup_printf ("%d", number);

  add_element (parent, name, text);
}

static void
add_object (xmlNode *root, const ScSampleObject *item)
{
  xmlNode *element = add_element (root, "object", NULL);
  ScRect bounds = item->region->bounds;

  add_element (element, "name", item->class_name);
  add_element (element, "pose", "Unspecified");
  add_number (element, "truncated", 0);
  add_number (element, "difficult", item->object->crowd);

  xmlNode *box = add_element (element, "bndbox", NULL);

  add_number (box, "xmin", bounds.x + 1);
  add_number (box, "ymin", bounds.y + 1);
  add_number (box, "xmax", bounds.x + bounds.width);
  add_number (box, "ymax", bounds.y + bounds.height);
}

GBytes *
sc_voc_encode_boxes (const ScSample *sample)
{
  g_autoptr (xmlDoc) document = xmlNewDoc (BAD_CAST "1.0");
  xmlNode *root = xmlNewNode (NULL, BAD_CAST "annotation");
  xmlChar *text = NULL;
  int length = 0;

  xmlDocSetRootElement (document, root);
  add_element (root, "filename", sample->image);

  xmlNode *size = add_element (root, "size", NULL);

  add_number (size, "width", sample->width);
  add_number (size, "height", sample->height);
  add_number (size, "depth", 3);
  add_number (root, "segmented", 1);
  for (int i = 0; i < sample->n_objects; i++)
    add_object (root, &sample->objects[i]);
  xmlDocDumpFormatMemoryEnc (document, &text, &length, "UTF-8", TRUE);
  return g_bytes_new_with_free_func (text, length, xmlFree, text);
}
