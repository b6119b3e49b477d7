/* The one way to a result, for the window, its exports and the command line. A runner owns the
 * device and the pipeline, lets threads take turns, and goes on with the CPU when the GPU fails. */
#pragma once

#include "app/chain/pipeline.h"
#include "gpu/devices/devices.h"

typedef struct ScRunner ScRunner;

typedef enum
{
  SC_RUNNER_FELL_BACK,  /* the CPU takes over from a GPU, for the given reason */
  SC_RUNNER_NEW_DEVICE, /* the next run will be on another one */
  SC_RUNNER_ENCODED,    /* the encoder has ended, for better or worse */
} ScRunnerEvent;

typedef struct
{
  ScDeviceChoice choice;
  gboolean strict;   /* fail with the chosen device */
  gboolean stand_in; /* with SC_DEVICE_AUTO, the CPU works until the GPU has started */
  /* Called on any thread, and must not call the runner. May be NULL. */
  void (*notify) (ScRunnerEvent event, const char *reason, gpointer data);
  gpointer data;
} ScRunnerOptions;

typedef struct
{
  ScDocument *document;
  ScTarget target;
  const ScAudience *audience; /* may be NULL */
  /* Reads the result after the turn, through a sibling device. If that device fails, this is called
   * again with a new result. May be NULL. */
  gboolean (*use) (ScResult *result, gpointer data, GError **error);
  gpointer data;
} ScRunnerJob;

typedef struct
{
  char *device_name; /* NULL while none is open */
  char *fallback;    /* why the GPU is not in use, or NULL */
  guint failures;    /* of devices, so far */
} ScRunnerStatus;

/* Any thread may call all of these. SEEDCUT_FAULT=N fails the chosen device's Nth buffer. */
ScRunner *sc_runner_new (const ScRunnerOptions *options);
void sc_runner_free (ScRunner *runner);

ScEmbedder *sc_runner_get_embedder (ScRunner *runner);
void sc_runner_choose_device (ScRunner *runner, ScDeviceChoice choice);
/* Opens the device ahead of the next run. */
void sc_runner_open_device (ScRunner *runner);
/* Lets go of the last image and of all that was made of it. */
void sc_runner_release_memory (ScRunner *runner);

ScResult *sc_runner_run (ScRunner *runner, const ScRunnerJob *job, GError **error);
/* For an error with a result from `device`. Returns whether another run may do better. */
gboolean sc_runner_recover (ScRunner *runner, const ScDevice *device, const GError *reason);

/* Replaces the contents of `status`. */
void sc_runner_get_status (ScRunner *runner, ScRunnerStatus *status);
void sc_runner_status_clear (ScRunnerStatus *status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScRunner, sc_runner_free)
