/* One of a document's objects. It does not change once it is shared. */
#pragma once

#include "app/document/params.h"
#include "app/document/prompts.h"

/* What files call the class of an object that has none. */
#define SC_DEFAULT_CLASS "object"

typedef struct
{
  double value[SC_N_OBJECT_PARAMS];
} ScObjectParams;

typedef struct
{
  int id;           /* lasts as long as the object */
  char *name;       /* NULL until it is given one */
  char *class_name; /* one of the document's classes, or NULL */
  int rgb;
  gboolean hidden; /* on the canvas only */
  gboolean locked; /* against edits of its prompts, merging and deleting */
  gboolean crowd;  /* many things under one mask, as COCO has them */
  gboolean found;  /* by Find Similar, which replaces it unless the user has touched it */
  ScPrompts *prompts;
  ScObjectParams params;
} ScObject;

ScObject *sc_object_new (int id, const ScParams *params);
ScObject *sc_object_copy (const ScObject *object);
ScObject *sc_object_ref (ScObject *object);
void sc_object_unref (ScObject *object);

double sc_object_get_param (const ScObject *object, ScParam param);
gboolean sc_object_params_equal (const ScObjectParams *one, const ScObjectParams *other);
/* Whether its cut takes the network's advice. An imported mask knows better. */
gboolean sc_object_wants_advice (const ScObject *object);
/* Fails with the user's words for a locked object. `object` may be NULL. */
gboolean sc_object_check_unlocked (const ScObject *object, GError **error);
/* Its name, or else "Object 7". */
char *sc_object_dup_title (const ScObject *object);
/* Neighbouring ids get colors that are far apart. */
int sc_object_default_rgb (int id);

/* The rest is for a copy that is not shared yet. Text is trimmed, and empty text is none. */
void sc_object_set_name (ScObject *object, const char *name);
void sc_object_set_param (ScObject *object, ScParam param, double value);
void sc_object_adopt_params (ScObject *object, const ScParams *params);
/* Gives the object prompts of its own, and returns them for changing. */
ScPrompts *sc_object_edit_prompts (ScObject *object);
ScPrompts *sc_object_reset_prompts (ScObject *object);

/* A name or a class as it is stored, or NULL. */
char *sc_tidy_name (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScObject, sc_object_unref)
