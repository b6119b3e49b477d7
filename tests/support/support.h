/* What all tests and benchmarks share. */
#pragma once

#include "app/chain/pipeline.h"
#include "app/workspace/session.h"

typedef void (*ScDeviceTest) (ScDevice *device);

/* The home and the user's other folders become temporary ones. */
void sc_test_init (int *argc, char ***argv);
/* Leaves an empty home, and none of the other folders. */
void sc_test_empty_user_folders (void);
/* For a program that does not call sc_test_init(). */
void sc_test_isolate_cache (void);
/* Adds a test that starts so. */
void sc_test_add_isolated (const char *path, GTestFunc test);

/* Adds PATH/cpu and PATH/cuda. Without a GPU the second is skipped. */
void sc_test_add_on_devices (const char *path, ScDeviceTest test);
/* Adds PATH/cuda alone. */
void sc_test_add_on_gpu (const char *path, ScDeviceTest test);

/* A path under SEEDCUT_DATA_DIR. Without that folder, skips the running test and returns NULL. */
char *sc_test_data_path (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* images/NAME of a data set, with the strokes in scribbles/. NULL as above. */
ScDocument *sc_test_load_scribbled (const char *set, const char *name);

/* An 8-bit picture of a noisy reddish disc, 0.6 of the shorter side wide, on a striped ground. */
ScImage *sc_test_disc_image (int width, int height);
gboolean sc_test_in_disc (int x, int y, int width, int height);
/* That picture with a stroke inside the disc and one along the top. */
ScDocument *sc_test_disc_document (int width, int height);
/* The selected object's, for changing. Without a selection it adds an object. */
ScPrompts *sc_test_edit_prompts (ScDocument *document);
/* A copy of the document with one more straight stroke on that object. */
ScDocument *sc_test_add_stroke (const ScDocument *document, ScSeed label, ScDab from, ScDab to);

/* Runs a new pipeline without a model, which must succeed. */
ScResult *sc_test_run (ScDevice *device, ScDocument *document);
/* The same as if for the screen. */
ScResult *sc_test_run_watched (ScDevice *device, ScDocument *document);
/* Makes a run a watched one, and ignores its drafts. */
extern const ScAudience sc_test_audience;

/* A session on that kind of device, which renders small frames. */
ScSession *sc_test_open_session (const ScDevice *device, ScDocument *document);
/* Releases it, and waits for the tasks that still hold it, which let go on this thread. */
void sc_test_close_session (ScSession *session);
typedef ScSession ScTestSession;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScTestSession, sc_test_close_session)
/* Runs the main loop until the final result is there, which must not fail. */
const ScResult *sc_test_settle (ScSession *session);
/* A random edit of any kind, which may be refused. Settings stay where a small image is quick, and
 * the guide only changes in a session with a model. */
void sc_test_edit_at_random (ScSession *session, GRand *rand);
/* The same, but only of objects: no denoising, edge or colors. */
void sc_test_edit_objects_at_random (ScSession *session, GRand *rand);
/* Runs the main loop until a merge or split is made or refused. Returns whether it was made. */
gboolean sc_test_await_edit (ScSession *session);

/* Planes of uniform noise from 0 to 255. */
ScBuffer *sc_test_random_planes (ScDevice *device, GRand *rand, int width, int height,
                                 int channels);

/* Of two buffers of floats on a scale of 255. */
double sc_test_psnr (const ScBuffer *one, const ScBuffer *other);

/* Runs a denoiser to its end. */
ScBuffer *sc_test_denoise (ScBuffer *image, const ScDenoiseSettings *settings);

/* Both may be NULL. */
gboolean sc_test_buffers_equal (const ScBuffer *one, const ScBuffer *other);
gboolean sc_test_pictures_equal (ScPicture one, ScPicture other);
/* Seeds, mask, matte and final colours. */
gboolean sc_test_scenes_equal (const ScScene *one, const ScScene *other);
