#include "app/formats/metadata/iptc.h"

#include <string.h>

#include "app/io/cursor.h"

#define MARKER_PREFIX "Photoshop 3.0"
#define RESOURCE_PREFIX "8BIM"
#define IPTC_RESOURCE 0x0404
#define RECORD_MARK 0x1c
#define ENVELOPE 1
#define APPLICATION 2
#define FIRST_PREVIEW_FIELD 200

typedef struct
{
  guint group, field;
  const guint8 *start;
  ScCursor value;
} Record;

static GBytes *
find_resource (ScCursor resources)
{
  while (sc_cursor_match (&resources, RESOURCE_PREFIX, 4))
    {
      guint id = sc_cursor_number (&resources, 2);

      /* The name with its length, and the value, are each padded to an even size. */
      sc_cursor_take (&resources, sc_cursor_number (&resources, 1) | 1);

      ScCursor value = sc_cursor_take (&resources, sc_cursor_number (&resources, 4));

      if (id == IPTC_RESOURCE && value.left > 0)
        return g_bytes_new (value.at, value.left);
      sc_cursor_take (&resources, value.left % 2);
    }
  return NULL;
}

GBytes *
sc_iptc_from_marker (const guint8 *data, gsize size)
{
  ScCursor marker = { data, size };

  return sc_cursor_match (&marker, MARKER_PREFIX, sizeof MARKER_PREFIX) ? find_resource (marker)
                                                                        : NULL;
}

GBytes *
sc_iptc_from_block (const guint8 *data, gsize size)
{
  return size > 0 && data[0] == RECORD_MARK ? g_bytes_new (data, size)
                                            : find_resource ((ScCursor){ data, size });
}

GBytes *
sc_iptc_to_marker (GBytes *iptc)
{
  GString *marker = g_string_new_len (MARKER_PREFIX, sizeof MARKER_PREFIX);
  gssize size = (gssize) g_bytes_get_size (iptc);

  g_string_append (marker, RESOURCE_PREFIX);
  sc_append_number (marker, IPTC_RESOURCE, 2);
  sc_append_number (marker, 0, 2);
  sc_append_number (marker, size, 4);
  g_string_append_len (marker, g_bytes_get_data (iptc, NULL), size);
  g_string_append_len (marker, "", size % 2);
  return g_string_free_to_bytes (marker);
}

static gboolean
next_record (ScCursor *records, Record *record)
{
  record->start = records->at;
  if (sc_cursor_number (records, 1) != RECORD_MARK)
    return FALSE;
  record->group = sc_cursor_number (records, 1);
  record->field = sc_cursor_number (records, 1);

  /* With the top bit set, this is the size of the size. */
  guint64 size = sc_cursor_number (records, 2);

  record->value =
      sc_cursor_take (records, size & 0x8000 ? sc_cursor_number (records, size & 0x7fff) : size);
  return !records->overrun;
}

GStrv
sc_iptc_get_texts (GBytes *iptc, int field)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();
  ScCursor records = sc_cursor_new (iptc);

  for (Record record; next_record (&records, &record);)
    if (record.group == APPLICATION && (int) record.field == field)
      {
        /* Few writers declare their character set. */
        g_autofree char *raw = g_strndup ((const char *) record.value.at, record.value.left);
        g_autofree char *text = g_convert_with_fallback (
            raw, -1, "UTF-8", g_utf8_validate (raw, -1, NULL) ? "UTF-8" : "ISO-8859-1", NULL, NULL,
            NULL, NULL);

        if (text != NULL && *g_strstrip (text) != '\0')
          g_strv_builder_add (texts, text);
      }
  return g_strv_builder_end (texts);
}

GBytes *
sc_iptc_for_export (GBytes *iptc, gboolean keep_location)
{
  static const guint8 places[] = { 26, 27, SC_IPTC_CITY, 92, SC_IPTC_STATE, 100, SC_IPTC_COUNTRY };
  g_autoptr (GByteArray) kept = g_byte_array_new ();
  ScCursor records = sc_cursor_new (iptc);

  for (Record record; next_record (&records, &record);)
    if (record.group == ENVELOPE
        || (record.group == APPLICATION && record.field < FIRST_PREVIEW_FIELD
            && (keep_location || memchr (places, (int) record.field, sizeof places) == NULL)))
      g_byte_array_append (kept, record.start, records.at - record.start);
  return kept->len > 0 ? g_byte_array_free_to_bytes (g_steal_pointer (&kept)) : NULL;
}
