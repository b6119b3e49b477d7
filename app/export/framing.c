#include "config.h"

#include "app/export/framing.h"

#include <glib/gi18n-lib.h>

#include "app/document/image.h"
#include "app/error.h"

typedef struct
{
  double width, height;
} Size;

/* The smallest frame that holds the subject at its own scale. */
static Size
surround (ScRect subject, double aspect, double margin)
{
  if (aspect == SC_AUTO)
    {
      double room = round (margin * MIN (subject.width, subject.height) / (1 - 2 * margin));

      return (Size){ subject.width + 2 * room, subject.height + 2 * room };
    }

  double room = margin * MIN (aspect, 1),
         height = MAX (subject.width / (aspect - 2 * room), subject.height / (1 - 2 * room));
  return (Size){ aspect * height, height };
}

static Size
fit (ScRect subject, Size frame, double margin)
{
  double room = round (margin * MIN (frame.width, frame.height)),
         scale = MIN ((frame.width - 2 * room) / subject.width,
                      (frame.height - 2 * room) / subject.height);

  return (Size){ MAX (round (scale * subject.width), 1), MAX (round (scale * subject.height), 1) };
}

gboolean
sc_framing_plan (const ScParams *params, ScRect subject, ScFraming *framing, GError **error)
{
  const double *value = params->value;
  double width = value[SC_PARAM_WIDTH], height = value[SC_PARAM_HEIGHT],
         margin = value[SC_PARAM_MARGIN] / 100;
  Size natural = surround (subject, value[SC_PARAM_ASPECT], margin),
       placed = { subject.width, subject.height };
  double scale = width != SC_AUTO    ? width / natural.width
                 : height != SC_AUTO ? height / natural.height
                                     : 1;
  Size frame = { width != SC_AUTO ? width : MAX (round (scale * natural.width), 1),
                 height != SC_AUTO ? height : MAX (round (scale * natural.height), 1) };

  if (!sc_check_image_size ((gint64) frame.width, (gint64) frame.height, error))
    return FALSE;
  if (width != SC_AUTO || height != SC_AUTO)
    placed = fit (subject, frame, margin);
  /* A side that was rounded leaves no sliver of background. */
  if (margin == 0 && fabs (placed.width / frame.width - 1) < 1 / MIN (frame.width, frame.height)
      && fabs (placed.height / frame.height - 1) < 1 / MIN (frame.width, frame.height)
      && (width != SC_AUTO || height != SC_AUTO))
    placed = frame;

  *framing = (ScFraming){ (int) frame.width,
                          (int) frame.height,
                          subject,
                          { (int) (frame.width - placed.width) / 2,
                            (int) (frame.height - placed.height) / 2, (int) placed.width,
                            (int) placed.height } };
  return TRUE;
}

gboolean
sc_framing_is_crop (const ScFraming *framing)
{
  return framing->width == framing->subject.width && framing->height == framing->subject.height
         && sc_rect_equal (framing->placed, (ScRect){ 0, 0, framing->width, framing->height });
}

static gboolean
parse_side (ScParam side, char *text, ScParams *params, GError **error)
{
  return sc_param_parse (side, *g_strstrip (text) != '\0' ? text : "auto", &params->value[side],
                         error);
}

gboolean
sc_framing_parse_size (const char *text, ScParams *params, GError **error)
{
  g_auto (GStrv) sides = g_regex_split_simple (
      "(?<!p)[x×]", g_ascii_strcasecmp (text, "auto") == 0 ? " x " : text, G_REGEX_CASELESS, 0);

  if (g_strv_length (sides) != 2)
    return sc_fail_usage (error, _ ("“%s” is not a size such as 2000x1500, 2000x or x1500"), text);
  return parse_side (SC_PARAM_WIDTH, sides[0], params, error)
         && parse_side (SC_PARAM_HEIGHT, sides[1], params, error);
}

gboolean
sc_framing_parse_aspect (const char *text, ScParams *params, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (text, ":/", -1);
  char *ends[2] = { 0 };

  if (g_strv_length (sides) != 2)
    return sc_param_parse (SC_PARAM_ASPECT, text, &params->value[SC_PARAM_ASPECT], error);

  double across = g_ascii_strtod (g_strstrip (sides[0]), &ends[0]),
         down = g_ascii_strtod (g_strstrip (sides[1]), &ends[1]);
  if (*ends[0] != '\0' || *ends[1] != '\0' || !(across > 0 && down > 0))
    return sc_fail_usage (error, _ ("“%s” is not an aspect such as 4:3"), text);
  params->value[SC_PARAM_ASPECT] = across / down;
  return sc_param_check (SC_PARAM_ASPECT, across / down, error);
}
