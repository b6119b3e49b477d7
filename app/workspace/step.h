/* Stepping to another image of a folder. Each image comes back with the work that it was left with,
 * and one that is new takes the settings of the last. */

#pragma once

#include "app/workspace/source.h"

/* What the images that have been open were left with. */
typedef struct ScVisits ScVisits;

ScVisits *sc_visits_new (void);
void sc_visits_free (ScVisits *visits);
/* Either of the last two may be NULL. */
void sc_visits_note (ScVisits *visits, const char *image_path, const char *project_path,
                     const char *autosave_path);

typedef struct
{
  ScDocument *from; /* its image has a path */
  int steps;
  ScVisits *visits;
  GPtrArray *skipped; /* the messages of the files that could not be read */
} ScStep;

/* It has a copy of the visits, so any thread may take it. */
ScStep *sc_step_new (ScDocument *from, int steps, const ScVisits *visits);
void sc_step_free (ScStep *step);

/* Blocks. A bad file does not bar the way. Fails with G_IO_ERROR_NOT_FOUND at the folder's end. */
ScOpened *sc_step_take (ScStep *step, GCancellable *cancellable, GError **error);
