/* A thread that finds what a click would select, beside the worker and ahead of it on the GPU. The
 * newest place wins. */
#pragma once

#include "app/chain/notifier.h"
#include "app/chain/result.h"
#include "app/model/embedder.h"

#define SC_PREVIEW_SIDE 512

typedef struct ScHover ScHover;

/* `embedder` outlives it. `notify` is called on the calling thread when there is a preview to take.
 */
ScHover *sc_hover_new (ScEmbedder *embedder, ScNotifyFunc notify, gpointer data);
void sc_hover_free (ScHover *hover);

/* `result` gives the image. Nothing comes of this until the encoder is done. */
void sc_hover_ask (ScHover *hover, const ScResult *result, int x, int y);
/* Drops all questions and answers so far. */
void sc_hover_forget (ScHover *hover);
/* The opacity of a tint with a rim, in a square of SC_PREVIEW_SIDE bytes that is stretched over the
 * image. NULL if there is nothing new. */
GBytes *sc_hover_take_preview (ScHover *hover);
