/* IPTC's IIM records, which neither libvips nor libexif looks into. They may be NULL. */
#pragma once

#include <glib.h>

enum
{
  SC_IPTC_TITLE = 5,
  SC_IPTC_KEYWORD = 25,
  SC_IPTC_INSTRUCTIONS = 40,
  SC_IPTC_CREATOR = 80,
  SC_IPTC_CITY = 90,
  SC_IPTC_STATE = 95,
  SC_IPTC_COUNTRY = 101,
  SC_IPTC_CREDIT = 110,
  SC_IPTC_SOURCE = 115,
  SC_IPTC_COPYRIGHT = 116,
  SC_IPTC_CAPTION = 120,
};

/* A JPEG holds the records as one of Photoshop's resources, in an APP13 marker. */
GBytes *sc_iptc_from_marker (const guint8 *data, gsize size);
GBytes *sc_iptc_to_marker (GBytes *iptc);
/* From bare records, or from Photoshop's resources. */
GBytes *sc_iptc_from_block (const guint8 *data, gsize size);

/* Every value of one field, in UTF-8. */
GStrv sc_iptc_get_texts (GBytes *iptc, int field);

/* What an export may carry, which is no preview of the old picture. */
GBytes *sc_iptc_for_export (GBytes *iptc, gboolean keep_location);
