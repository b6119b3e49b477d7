/* Where the picture lies in its file: size, aspect, crop and margin. */
#pragma once

#include "app/document/params.h"
#include "gpu/finish/backing.h"

/* The subject fits in whole and in the middle, and keeps its proportions. Without a size it keeps
 * its scale too. Fails if the frame is too large. */
gboolean sc_framing_plan (const ScParams *params, ScRect subject, ScFraming *framing,
                          GError **error);
/* Whether the frame is just the subject's pixels. */
gboolean sc_framing_is_crop (const ScFraming *framing);

/* These set the parameters from "2000x1500", "2000x", "x1500" or "auto", and from "4:3", "1.5" or
 * "auto". */
gboolean sc_framing_parse_size (const char *text, ScParams *params, GError **error);
gboolean sc_framing_parse_aspect (const char *text, ScParams *params, GError **error);
