#include "config.h"

#include "app/formats/dataset/yolo.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <yaml.h>

#include "app/error.h"
#include "app/formats/dataset/outline.h"
#include "app/io/text.h"

#define INSET 0.1
#define BOX_NUMBERS 5
#define MOST_CLASSES 10000
/* How far outside the image a vertex may lie. More means that the numbers are pixels. */
#define MARGIN 0.5
/* libyaml takes time by the square of the depth. */
#define MOST_BRACKETS 2000

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (yaml_document_t, yaml_document_delete)

static const char *
get_scalar (yaml_document_t *document, int index)
{
  const yaml_node_t *node = yaml_document_get_node (document, index);

  return node != NULL && node->type == YAML_SCALAR_NODE ? (const char *) node->data.scalar.value
                                                        : NULL;
}

static const yaml_node_t *
get_member (yaml_document_t *document, const char *name)
{
  const yaml_node_t *root = yaml_document_get_root_node (document);

  if (root == NULL || root->type != YAML_MAPPING_NODE)
    return NULL;
  for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
       pair < root->data.mapping.pairs.top; pair++)
    if (g_strcmp0 (get_scalar (document, pair->key), name) == 0)
      return yaml_document_get_node (document, pair->value);
  return NULL;
}

static char *
make_up_name (guint number)
{
  return g_strdup_printf ("class_%u", number);
}

/* A number without a name keeps its place. */
static void
name_class (ScDataset *set, guint number, const char *name)
{
  char *tidy = sc_tidy_name (name);

  while (set->classes->len <= number)
    g_ptr_array_add (set->classes, make_up_name (set->classes->len));
  if (tidy != NULL)
    {
      g_free (set->classes->pdata[number]);
      set->classes->pdata[number] = tidy;
    }
}

static gboolean
read_names (yaml_document_t *document, const yaml_node_t *names, ScDataset *set)
{
  if (names->type == YAML_SEQUENCE_NODE)
    for (const yaml_node_item_t *item = names->data.sequence.items.start;
         item < names->data.sequence.items.top; item++)
      {
        if (get_scalar (document, *item) == NULL)
          return FALSE;
        name_class (set, item - names->data.sequence.items.start, get_scalar (document, *item));
      }
  if (names->type == YAML_MAPPING_NODE)
    for (const yaml_node_pair_t *pair = names->data.mapping.pairs.start;
         pair < names->data.mapping.pairs.top; pair++)
      {
        const char *key = get_scalar (document, pair->key),
                   *name = get_scalar (document, pair->value);
        guint64 number = 0;

        if (key == NULL || name == NULL
            || !g_ascii_string_to_unsigned (key, 10, 0, MOST_CLASSES - 1, &number, NULL))
          return FALSE;
        name_class (set, number, name);
      }
  return names->type != YAML_SCALAR_NODE;
}

static gboolean
is_too_deep (const char *text)
{
  int depth = 0;

  for (; *text != '\0' && depth <= MOST_BRACKETS; text++)
    depth = MAX (depth + (*text == '[' || *text == '{') - (*text == ']' || *text == '}'), 0);
  return depth > MOST_BRACKETS;
}

gboolean
sc_yolo_read_yaml (GBytes *contents, ScDataset *set, GError **error)
{
  g_autofree char *text = sc_text_decode (contents, error);
  g_auto (yaml_parser_t) parser = { 0 };
  g_auto (yaml_document_t) document = { 0 };

  if (text == NULL)
    return FALSE;
  if (is_too_deep (text))
    return sc_fail (error, _ ("It has no valid “%s”"), "names");
  if (!yaml_parser_initialize (&parser))
    return sc_fail_memory (error);
  yaml_parser_set_input_string (&parser, (const guchar *) text, strlen (text));
  if (!yaml_parser_load (&parser, &document))
    return sc_fail (error, _ ("The file is not valid %s at line %d: %s"), "YAML",
                    (int) parser.problem_mark.line + 1,
                    parser.problem != NULL ? parser.problem : "");

  const yaml_node_t *names = get_member (&document, "names");

  set->has_keypoints |= get_member (&document, "kpt_shape") != NULL;
  return names == NULL || read_names (&document, names, set)
         || sc_fail (error, _ ("It has no valid “%s”"), "names");
}

gboolean
sc_yolo_read_names (GBytes *contents, ScDataset *set, GError **error)
{
  g_autofree char *text = sc_text_decode (contents, error);
  g_auto (GStrv) lines = text != NULL ? sc_text_split_lines (text) : NULL;

  for (int i = 0; lines != NULL && lines[i] != NULL; i++)
    {
      g_autofree char *name = sc_tidy_name (lines[i]);

      if (name != NULL)
        name_class (set, set->classes->len, name);
    }
  return lines != NULL;
}

/* Returns NULL if the line holds anything else. */
static GArray *
read_numbers (const char *line)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));

  while (*(line += strspn (line, " \t")) != '\0')
    {
      char *end = NULL;
      double number = g_ascii_strtod (line, &end);

      if (end == line || !isfinite (number) || strchr (" \t", *end) == NULL)
        return NULL;
      g_array_append_val (numbers, number);
      line = end;
    }
  return g_steal_pointer (&numbers);
}

gboolean
sc_yolo_is_likely (GBytes *contents)
{
  g_autofree char *text = sc_text_decode (contents, NULL);

  if (text == NULL)
    return FALSE;
  g_strchug (text);
  text[strcspn (text, "\r\n")] = '\0';

  g_autoptr (GArray) numbers = read_numbers (text);

  return numbers != NULL && (numbers->len == 0 || numbers->len >= BOX_NUMBERS);
}

/* Returns what is wrong with the line, or NULL. */
static const char *
read_line (const char *line, gboolean has_names, ScDataset *set, ScEntry *entry)
{
  g_autoptr (GArray) numbers = read_numbers (line);

  if (numbers != NULL && numbers->len == 0)
    return NULL;

  guint count = numbers == NULL      ? 0
                : set->has_keypoints ? MIN (numbers->len, BOX_NUMBERS)
                                     : numbers->len;

  if (count < BOX_NUMBERS || count % 2 == 0)
    return _ ("it is not a class number with a box or a polygon");

  const double *value = (const double *) numbers->data;

  if (value[0] < 0 || value[0] != floor (value[0])
      || value[0] >= (has_names ? set->classes->len : MOST_CLASSES))
    return _ ("its class is not in the list");
  for (guint i = 1; i < count; i++)
    if (value[i] < -MARGIN || value[i] > 1 + MARGIN)
      return _ ("its coordinates must be from 0 to 1");
  if (count == BOX_NUMBERS && (value[3] <= 0 || value[4] <= 0))
    return _ ("it is not a class number with a box or a polygon");

  ScShape shape = count > BOX_NUMBERS
                      ? (ScShape){ SC_SHAPE_POLYGON, sc_polygon_new () }
                      : sc_shape_new_box (value[1] - value[3] / 2, value[2] - value[4] / 2,
                                          value[1] + value[3] / 2, value[2] + value[4] / 2);

  for (guint i = 1; count > BOX_NUMBERS && i < count; i += 2)
    sc_polygon_add (shape.vertices, value[i], value[i + 1]);
  shape.is_relative = TRUE;
  name_class (set, (guint) value[0], NULL);
  sc_entry_add_shape (
      entry, sc_entry_add_object (entry, set->classes->pdata[(guint) value[0]], NULL, FALSE),
      shape);
  return NULL;
}

void
sc_yolo_read (GBytes *contents, const char *path, gboolean has_names, ScDataset *set)
{
  ScEntry *entry = sc_dataset_add_entry (set, path, NULL);
  g_autofree char *text = sc_text_decode (contents, &entry->failure);
  g_auto (GStrv) lines = text != NULL ? sc_text_split_lines (text) : NULL;

  for (int i = 0; lines != NULL && lines[i] != NULL; i++)
    {
      const char *wrong = read_line (lines[i], has_names, set, entry);

      if (wrong != NULL)
        sc_messages_add (entry->problems, path, _ ("Line %d is left out: %s"), i + 1, wrong);
    }
}

static void
append_fraction (GString *text, double position, int side)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_c (text, ' ');
  g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%.6f", position / side));
}

GBytes *
sc_yolo_encode (const ScSample *sample)
{
  GString *text = g_string_new (NULL);

  for (const ScSampleObject *item = sample->objects; item < sample->objects + sample->n_objects;
       item++)
    {
      g_autoptr (GPtrArray) parts = sc_outline_trace (item->region, INSET, NULL);
      g_autoptr (GArray) polygon = sc_outline_join (parts);

      g_string_append_printf (text, "%d", item->class_number - 1);
      for (guint i = 0; i < polygon->len; i++)
        {
          append_fraction (text, sc_polygon_at (polygon, i).x, sample->width);
          append_fraction (text, sc_polygon_at (polygon, i).y, sample->height);
        }
      g_string_append_c (text, '\n');
    }
  return g_string_free_to_bytes (text);
}

static int
on_write (void *text, guchar *bytes, size_t size)
{
  g_string_append_len (text, (const char *) bytes, (gssize) size);
  return TRUE;
}

static int
add_scalar (yaml_document_t *document, const char *text, yaml_scalar_style_t style)
{
  return yaml_document_add_scalar (document, NULL, (const guchar *) text, -1, style);
}

static void
add_member (yaml_document_t *document, int mapping, const char *name, int value)
{
  yaml_document_append_mapping_pair (document, mapping,
                                     add_scalar (document, name, YAML_PLAIN_SCALAR_STYLE), value);
}

/* Without "path", Ultralytics looks beside this file, so the folder may move. */
GBytes *
sc_yolo_encode_yaml (const GPtrArray *classes)
{
  GString *text = g_string_new (NULL);
  yaml_document_t document;
  yaml_emitter_t emitter;

  yaml_document_initialize (&document, NULL, NULL, NULL, TRUE, TRUE);

  int root = yaml_document_add_mapping (&document, NULL, YAML_BLOCK_MAPPING_STYLE),
      names = yaml_document_add_mapping (&document, NULL, YAML_BLOCK_MAPPING_STYLE);

  add_member (&document, root, "train", add_scalar (&document, "images", YAML_PLAIN_SCALAR_STYLE));
  add_member (&document, root, "val", add_scalar (&document, "images", YAML_PLAIN_SCALAR_STYLE));
  add_member (&document, root, "names", names);
  for (guint i = 0; i < classes->len; i++)
    {
      g_autofree char *number = g_strdup_printf ("%u", i);

      /* In quotes, "no" and "007" stay text. */
      add_member (&document, names, number,
                  add_scalar (&document, classes->pdata[i], YAML_DOUBLE_QUOTED_SCALAR_STYLE));
    }
  yaml_emitter_initialize (&emitter);
  yaml_emitter_set_output (&emitter, on_write, text);
  yaml_emitter_set_unicode (&emitter, TRUE);
  yaml_emitter_set_width (&emitter, -1);
  yaml_emitter_dump (&emitter, &document);
  yaml_emitter_delete (&emitter);
  return g_string_free_to_bytes (text);
}
