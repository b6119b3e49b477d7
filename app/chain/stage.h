/* What all stages share. A stage is a struct that starts zeroed and holds its outputs, with a
 * function that brings them up to date with its inputs. That function sees nothing else, and
 * returns FALSE if it is cancelled or the device fails. */
#pragma once

#include "app/document/params.h"
#include "gpu/view/scene.h"

#define SC_STAGE_INPUTS 4

typedef struct
{
  ScDevice *device;
  const ScWatch *watch; /* may be NULL */

  /* The rest is zero unless the result goes to the screen. */
  gboolean watched;
  gboolean is_slow;    /* the device needs long enough for this image to make drafts pay */
  gboolean keep_guide; /* a stroke is under way, and its dabs come first */
  ScViewport viewport;
  /* For a stage whose outputs hold a draft that is worth a frame. */
  void (*show) (gpointer data);
  gpointer data;
} ScStageContext;

/* What a stage's outputs are made from. All zero stands for nothing. */
typedef struct
{
  guint serials[SC_STAGE_INPUTS];
  ScParams params;
} ScStageKey;

/* Of the parameters that `stage` uses, and of buffers that may be NULL. */
ScStageKey sc_stage_key (ScStage stage, const ScParams *params,
                         const ScBuffer *const inputs[SC_STAGE_INPUTS]);
gboolean sc_stage_key_equal (const ScStageKey *one, const ScStageKey *other);

static inline void
sc_stage_show (const ScStageContext *context)
{
  if (context->watched)
    context->show (context->data);
}
