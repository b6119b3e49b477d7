#include "app/workspace/inks.h"

#include "gpu/palette/recolor.h"

/* Takes over `array`. An empty one gives NULL. */
static GBytes *
to_bytes (GArray *array)
{
  gsize size = (gsize) array->len * g_array_get_element_size (array);
  g_autofree char *data = g_array_free (array, FALSE);

  return size > 0 ? g_bytes_new_take (g_steal_pointer (&data), size) : NULL;
}

static gboolean
are_same (GBytes *one, GBytes *other)
{
  return one == other || (one != NULL && other != NULL && g_bytes_equal (one, other));
}

static void
commit (ScSession *session, ScDocument *edited)
{
  const ScDocument *document = sc_session_get_document (session);

  if (!are_same (edited->recolorings, document->recolorings)
      || !are_same (edited->locked, document->locked))
    sc_session_edit (session, edited);
}

/* The document's recolorings, without those of the inks that are `dropped`. Idle ones go too, or
 * they would take over. */
static GArray *
list_others (const ScDocument *document, const ScFitted *fitted, const gboolean *dropped)
{
  GArray *others = g_array_new (FALSE, FALSE, sizeof (ScRecoloring));
  gsize size = 0;
  const ScRecoloring *all =
      document->recolorings != NULL ? g_bytes_get_data (document->recolorings, &size) : NULL;

  for (gsize i = 0; i < size / sizeof *all; i++)
    if (!dropped[fitted->inks[sc_fitted_find_nearest (fitted, all[i].from)]])
      g_array_append_vals (others, &all[i], 1);
  return others;
}

static void
drop_recolorings (ScDocument *edited, const ScPalette *palette, int ink)
{
  gboolean dropped[SC_MAX_COLORS] = { FALSE };

  dropped[ink] = TRUE;
  sc_document_take_recolorings (edited, to_bytes (list_others (edited, &palette->fitted, dropped)));
}

void
sc_inks_recolor (ScSession *session, const ScPalette *palette, int ink, ScColor color)
{
  g_return_if_fail (ink >= 0 && ink < palette->count);

  const ScFitted *fitted = &palette->fitted;
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));
  gboolean joins[SC_MAX_COLORS] = { FALSE };
  int n_inks = 0;

  /* The ink that is merged into is named too, so that the two stay one when the fit moves. */
  for (int i = 0; i < palette->count; i++)
    n_inks += joins[i] = i == ink || sc_color_stands_for (palette->colors[i], color);
  if (n_inks == 1 && sc_color_stands_for (palette->colors[ink], color))
    return;

  GArray *recolorings = list_others (edited, fitted, joins);
  for (int entry = 0; entry < fitted->count; entry++)
    if (joins[fitted->inks[entry]])
      g_array_append_vals (recolorings, &(ScRecoloring){ fitted->colors[entry], color }, 1);
  /* Only idle ones can be too many, and the oldest go. */
  if (recolorings->len > SC_MAX_COLORS)
    g_array_remove_range (recolorings, 0, recolorings->len - SC_MAX_COLORS);
  sc_document_take_recolorings (edited, to_bytes (recolorings));
  commit (session, edited);
}

gboolean
sc_inks_is_recolored (const ScPalette *palette, int ink)
{
  for (int entry = 0; entry < palette->fitted.count; entry++)
    if (palette->fitted.inks[entry] == ink && palette->fitted.recolored[entry])
      return TRUE;
  return FALSE;
}

void
sc_inks_restore (ScSession *session, const ScPalette *palette, int ink)
{
  g_return_if_fail (ink >= 0 && ink < palette->count);

  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));

  drop_recolorings (edited, palette, ink);
  commit (session, edited);
}

void
sc_inks_restore_all (ScSession *session)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));

  sc_document_take_recolorings (edited, NULL);
  commit (session, edited);
}

/* The locked colors, with `colors` in the place of the ink's own. */
static GBytes *
replace_locks (const ScFitted *fitted, int ink, const ScColor *colors, int count)
{
  GArray *locked = g_array_new (FALSE, FALSE, sizeof (ScColor));
  const uint8_t *first = memchr (fitted->inks, ink, fitted->n_locked);

  for (int entry = 0; entry < fitted->n_locked; entry++)
    if (fitted->inks[entry] != ink)
      g_array_append_vals (locked, &fitted->colors[entry], 1);
  g_array_insert_vals (locked, first != NULL ? (guint) (first - fitted->inks) : locked->len, colors,
                       count);
  return to_bytes (locked);
}

void
sc_inks_set_locked (ScSession *session, const ScPalette *palette, int ink, gboolean locked)
{
  g_return_if_fail (ink >= 0 && ink < palette->count);

  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));
  ScColor colors[SC_MAX_COLORS];
  int count = 0;

  for (int entry = 0; locked && entry < palette->fitted.count; entry++)
    if (palette->fitted.inks[entry] == ink)
      colors[count++] = palette->fitted.colors[entry];
  sc_document_take_locked (edited, replace_locks (&palette->fitted, ink, colors, count));
  commit (session, edited);
}

void
sc_inks_attract (ScSession *session, const ScPalette *palette, int ink, ScColor color)
{
  g_return_if_fail (ink >= 0 && ink < palette->count);

  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));

  drop_recolorings (edited, palette, ink);
  sc_document_take_locked (edited, replace_locks (&palette->fitted, ink, &color, 1));
  commit (session, edited);
}
