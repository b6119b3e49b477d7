/* A data set as its files have it, before any image is opened. */
#pragma once

#include "app/formats/dataset/shape.h"

typedef struct
{
  char *class_name, *name; /* may be NULL */
  gboolean crowd;
} ScEntryObject;

/* What the set says about one image. */
typedef struct
{
  char *source; /* the file that says it */
  char *image;  /* the image's name there, with slashes; NULL if it goes by the source's stem */
  gboolean shares_stem;           /* the source's stem is the second choice */
  gboolean has_image_data;        /* the source holds a copy of the image */
  int width, height;              /* 0 if not stated */
  GArray *objects;                /* of ScEntryObject */
  GArray *shapes;                 /* of ScShape */
  gboolean last_is_on_top;        /* where shapes overlap; else the smaller object is */
  char *object_mask, *class_mask; /* VOC's files, which are read with the image */
  GError *failure;                /* why the source could not be read, or NULL */
  GPtrArray *problems, *notes;    /* of messages that name the source */
} ScEntry;

typedef struct
{
  GPtrArray *entries;
  GPtrArray *classes;  /* of names, in the order of their numbers; NULL for a blank one in COCO */
  GArray *colors;      /* in VOC: each class's 0xRRGGBB, or -1 */
  int background;      /* and the background's */
  GPtrArray *problems; /* those that concern no entry */
  GPtrArray *notes;    /* the same */
  GPtrArray *files;    /* the paths of all that it is read from */
  char *folder;        /* that holds them; absolute, like all its paths */
  gboolean is_one_file;
  gboolean has_keypoints; /* in YOLO: then only the boxes are of use */
} ScDataset;

ScDataset *sc_dataset_new (void);
void sc_dataset_free (ScDataset *set);

/* `image` may be NULL. */
ScEntry *sc_dataset_add_entry (ScDataset *set, const char *source, const char *image);
/* Returns its place. */
guint sc_entry_add_object (ScEntry *entry, const char *class_name, const char *name,
                           gboolean crowd);
/* Takes over the shape's parts. */
void sc_entry_add_shape (ScEntry *entry, guint object, ScShape shape);
ScShape sc_shape_new_box (double left, double top, double right, double bottom);

/* Adds a message with the file's name in front. */
void sc_messages_add (GPtrArray *messages, const char *path, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScDataset, sc_dataset_free)
