/* The command line, parsed and checked as far as that needs no file. */

#pragma once

#include "app/export/export.h"
#include "app/formats/dataset/kind.h"
#include "app/formats/image/load-options.h"
#include "gpu/devices/devices.h"

typedef struct
{
  char *path;
  ScExportSpec spec;
} ScOutputRequest;

typedef struct
{
  GStrv inputs;
  char *seeds, *from_mask; /* files, or folders of them */
  char *objects, *trimap;  /* the same */
  char *import;            /* a data set */
  char *classes, *palette, *recipe, *image;
  ScRect box;
  GArray *clicks;      /* of ScDab */
  GArray *recolorings; /* of ScRecoloring */
  char *object;        /* a name or an id */
  int candidate;
  ScLoadOptions load;
  gboolean all_pages;
  ScScale scale;
  GHashTable *settings; /* from a parameter's flag to its text */

  /* See finishing.h. */
  char *background, *size, *aspect, *preset_name;
  gboolean crop, no_crop;
  ScPreset preset; /* of that name */

  GArray *outputs;   /* of ScOutputRequest; in a batch there is one, without a path */
  char *table;       /* for the measurements of a whole batch */
  char *separations; /* a folder, for all inputs */
  char *save_project;
  char *output_dir;
  gboolean has_format; /* one was typed */
  gboolean skip_existing;
  gboolean writes_dataset, rle; /* then there are no `outputs` */
  ScDatasetKind dataset;

  char *model; /* a folder, or NULL for the usual one */
  ScDeviceChoice device;
  gboolean json;
  gboolean download_model;
  gboolean list_devices;
  gboolean version;
} ScOptions;

ScOptions *sc_options_new (void);
/* Whether they say where an object is. */
gboolean sc_options_have_marks (const ScOptions *options);
void sc_options_free (ScOptions *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScOptions, sc_options_free)
