/* The view thread. It composes frames from the latest result and the latest view settings, on a
 * queue of its own, so that panning never waits for a solve. */
#pragma once

#include "app/chain/notifier.h"
#include "app/chain/result.h"

/* It does not hold its result, whose buffers the next run needs. */
typedef struct
{
  ScDocument *document;
  gboolean draft, cut_is_current, cut_is_exact; /* as in ScResult */
  ScViewSettings settings;
  ScBuffer *pixels;    /* complete, in the result's device's memory */
  GBytes *host_pixels; /* NULL if they are on a GPU and nobody asked for a copy */
} ScFrame;

typedef struct ScRenderer ScRenderer;

/* `notify` is called on the calling thread when there is a frame or an error to take. */
ScRenderer *sc_renderer_new (ScNotifyFunc notify, gpointer data);
void sc_renderer_free (ScRenderer *renderer);

/* Any thread may call these two. The second returns once the frame is up to date. */
void sc_renderer_set_result (ScRenderer *renderer, ScResult *result);
void sc_renderer_wait (ScRenderer *renderer, gint64 most_us);
void sc_renderer_set_settings (ScRenderer *renderer, const ScViewSettings *settings);
/* Any thread may ask. */
ScViewport sc_renderer_get_viewport (ScRenderer *renderer);
void sc_renderer_set_copy_to_host (ScRenderer *renderer, gboolean copy_to_host);

/* Both return NULL if there is nothing new. */
ScFrame *sc_renderer_take_frame (ScRenderer *renderer);
/* `device` gets a reference to that of the result which could not be shown. */
GError *sc_renderer_take_error (ScRenderer *renderer, ScDevice **device);

void sc_frame_free (ScFrame *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScFrame, sc_frame_free)
