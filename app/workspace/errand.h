/* One of the jobs of app/folder/jobs.h, run in the background on a tour's folder. It has a runner
 * of its own, so the open image keeps its graph. */

#pragma once

#include "app/folder/jobs.h"
#include "app/workspace/tour.h"

typedef enum
{
  SC_ERRAND_IMPORT,
  SC_ERRAND_APPLY_SETTINGS,
  SC_ERRAND_EXPORT_ALL,
  SC_ERRAND_EXPORT_DATASET,
} ScErrandKind;

typedef struct
{
  ScErrandKind kind;
  const char *path; /* what to import, or the folder to export to */
  ScExportSpec spec;
  ScDatasetKind dataset;
  gboolean rle;
  const char *model_folder;
} ScErrandOrder;

typedef struct ScErrand ScErrand;

/* Saves the tour's work first, and lets it see what the job has changed. Then `ended` is called,
 * after which the errand is gone. */
ScErrand *sc_errand_start (ScTour *tour, ScSession *session, const ScErrandOrder *order,
                           void (*ended) (const ScFolderJob *job, const GError *error,
                                          gpointer data),
                           gpointer data);
void sc_errand_cancel (ScErrand *errand);
/* `total` is 0 until it is known. */
void sc_errand_get_progress (ScErrand *errand, int *done, int *total);
