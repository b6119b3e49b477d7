#include "app/formats/metadata/carry.h"

#include "app/formats/metadata/exif.h"
#include "app/formats/metadata/iptc.h"
#include "app/formats/metadata/xmp.h"

ScMetadata
sc_metadata_for_export (const ScMetadata *source, int left, int top, gboolean keep_location)
{
  ScMetadata carried = sc_metadata_copy_geometry (source, left, top);
  ScMetadata told = { .exif = source->exif };

  carried.has_no_data = source->has_no_data;
  carried.no_data = source->no_data;
  if (source->geo[SC_GEO_BANDS] != NULL)
    carried.geo[SC_GEO_BANDS] = g_bytes_ref (source->geo[SC_GEO_BANDS]);
  carried.exif = sc_exif_for_export (source->exif, keep_location);
  carried.iptc = sc_iptc_for_export (source->iptc, keep_location);
  carried.xmp = sc_xmp_for_export (source->xmp, carried.iptc, keep_location);

  /* Editors change a file's own resolution and leave EXIF's, and readers differ on which wins. */
  sc_exif_read_dpi (&told);
  if (told.dpi[0] > 0)
    {
      GBytes *updated = sc_exif_with_dpi (&carried);

      g_bytes_unref (carried.exif);
      carried.exif = updated;
    }
  return carried;
}
