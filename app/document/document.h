/* Everything that decides the result. A document does not change once it is shared: an edit is a
 * changed copy, which is cheap because copies share their parts. */
#pragma once

#include "app/document/image.h"
#include "app/document/object.h"
#include "app/document/scale.h"
#include "gpu/count/lesson.h"
#include "gpu/labels/labels.h"

/* What Find Similar goes by. Corrections are ordinary objects, but for `rejected`. */
typedef struct
{
  ScPrompts *examples;    /* may be NULL */
  ScRegion *rejected;     /* where the user has deleted objects */
  const char *class_name; /* of the finds; interned, or NULL */
  ScLesson lesson;
  gboolean must_learn; /* the examples have changed since */

  /* What the finds were made with; all zero if there are none. */
  ScLesson counted_lesson;
  ScParams counted_params;
} ScSearch;

/* The palette's entry that is nearest to `from` is painted as `to`. */
typedef struct
{
  ScColor from, to;
} ScRecoloring;

/* What the background's kinds need beside their parameters. */
typedef struct
{
  int rgb;             /* in sRGB */
  const char *picture; /* an absolute path, interned; or NULL */
} ScBackground;

typedef struct
{
  ScImage *image;      /* NULL only in a recipe */
  ScParams params;     /* of the per-object ones, those that a new object starts with */
  GPtrArray *objects;  /* of ScObject, by rising id */
  GPtrArray *classes;  /* of names; a class's number is its place, from 1 */
  GBytes *locked;      /* the ScColor entries that the palette starts with; may be NULL */
  GBytes *recolorings; /* of ScRecoloring; may be NULL */
  /* Object marks open the soft edge, and background marks keep it hard. May be NULL. */
  ScPrompts *edge_marks;
  ScBackground background;
  GPtrArray *pages; /* of ScPage, by rising number: the work on the file's other pages, or NULL */
  ScSearch search;
  ScScale scale;  /* the user's, which overrules the file's */
  int selected;   /* the id of the object that the brush edits, or 0 */
  int last_id;    /* the highest so far, so that a deleted object's id rests */
  gboolean done;  /* the user has marked it so, in a folder */
  guint serial;   /* larger in later copies */
  guint revision; /* the same in copies that differ only in the selection */
} ScDocument;

ScDocument *sc_document_new (ScImage *image);
ScDocument *sc_document_copy (const ScDocument *document);
/* A copy that is no change to save. */
ScDocument *sc_document_copy_selecting (const ScDocument *document, int id);
ScDocument *sc_document_ref (ScDocument *document);
void sc_document_unref (ScDocument *document);

ScRect sc_document_bounds (const ScDocument *document);
ScScale sc_document_get_scale (const ScDocument *document);

static inline const ScObject *
sc_document_object_at (const ScDocument *document, guint index)
{
  return (const ScObject *) document->objects->pdata[index];
}

/* These two return NULL if there is none. */
const ScObject *sc_document_find_object (const ScDocument *document, int id);
const ScObject *sc_document_get_selected (const ScDocument *document);
/* Whether Find Similar is on. */
gboolean sc_document_is_counting (const ScDocument *document);
/* What the brush edits: the selected object's, or else the examples. May be NULL. */
const ScPrompts *sc_document_get_brushed (const ScDocument *document);
/* The selected object's value where it has its own. */
double sc_document_get_param (const ScDocument *document, ScParam param);

int sc_document_count_locked (const ScDocument *document);

/* Whether it has been worked on, even if that left no object. */
gboolean sc_document_is_labelled (const ScDocument *document);
/* Whether anything tells an object from the background. */
gboolean sc_document_has_marks (const ScDocument *document);
/* The objects that have any. */
guint sc_document_count_marked (const ScDocument *document);
/* Whether it has marks or is counting, and Cut Out is on. */
gboolean sc_document_asks_for_cut (const ScDocument *document);

/* Whether an object still waits for the network. */
gboolean sc_document_lacks_advice (const ScDocument *document);

/* The rest is for a copy that is not shared yet. */

/* Adds an empty object, selects it, and returns it for changing. An `id` of 0 takes the next one.
 * Fails if the id is taken, or if there are SC_MAX_OBJECTS. */
ScObject *sc_document_add_object (ScDocument *document, int id, GError **error);
/* Returns that object, which must exist, for changing. It is no mere find after that. */
ScObject *sc_document_edit_object (ScDocument *document, int id);
/* The same, but it is added if need be. */
ScObject *sc_document_edit_or_add (ScDocument *document, int id, GError **error);
/* The same for the selected one. Without a selection it adds an object. */
ScObject *sc_document_edit_selected (ScDocument *document, GError **error);
void sc_document_remove_object (ScDocument *document, int id);
void sc_document_remove_all_objects (ScDocument *document);

/* A per-object value goes to the selected object, and to those that are yet to come. */
void sc_document_set_param (ScDocument *document, ScParam param, double value);
/* This one gives it to the open page's objects, but not to finds. */
void sc_document_set_param_for_all (ScDocument *document, ScParam param, double value);
/* These three take over the caller's reference, and accept NULL. */
void sc_document_take_locked (ScDocument *document, GBytes *colors);
void sc_document_take_recolorings (ScDocument *document, GBytes *recolorings);
void sc_document_take_edge_marks (ScDocument *document, ScPrompts *marks);
/* Gives the document edge marks of its own, and returns them for changing. */
ScPrompts *sc_document_edit_edge_marks (ScDocument *document);
/* Takes one stage's settings from `recipe`, with its colors or its background. */
void sc_document_adopt_stage (ScDocument *document, const ScDocument *recipe, ScStage stage);
/* Takes Find Similar's settings and what its examples taught, and the user's scale. */
void sc_document_adopt_search (ScDocument *document, const ScDocument *recipe);
/* Takes those and all other settings of `recipe`, and adds its classes. */
void sc_document_adopt_settings (ScDocument *document, const ScDocument *recipe);

/* Returns the class's number. An empty name is no class, which is 0. */
int sc_document_add_class (ScDocument *document, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScDocument, sc_document_unref)
