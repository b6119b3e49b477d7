#include "app/workspace/objects.h"

#include "app/document/classes.h"
#include "app/document/regroup.h"
#include "app/document/search.h"
#include "app/error.h"
#include "app/workspace/session-tasks.h"

static ScDocument *
copy_document (ScSession *session)
{
  return sc_document_copy (sc_session_get_document (session));
}

static const ScObject *
find (ScSession *session, int id)
{
  return sc_document_find_object (sc_session_get_document (session), id);
}

const ScObject *
sc_objects_get_unused (const ScDocument *document)
{
  const ScObject *selected = sc_document_get_selected (document);

  return selected != NULL && !selected->locked && sc_prompts_are_empty (selected->prompts)
             ? selected
             : NULL;
}

/* `dab` may be NULL. */
static gboolean
add_new (ScSession *session, const ScDab *dab)
{
  g_autoptr (ScDocument) edited = copy_document (session);
  g_autoptr (GError) error = NULL;
  const char *class_name = sc_session_get_last_class (session);
  ScObject *added = sc_document_add_object (edited, 0, &error);
  if (added != NULL && class_name != NULL
      && g_ptr_array_find_with_equal_func (edited->classes, class_name, g_str_equal, NULL))
    sc_classes_assign (edited, added, class_name);
  if (added != NULL && dab != NULL)
    {
      sc_prompts_add_stroke (sc_object_edit_prompts (added), SC_SEED_OBJECT, dab, 1);
      edited->params.value[SC_PARAM_CUT] = TRUE;
    }
  sc_session_edit_or_refuse (session, edited, error);
  return added != NULL;
}

gboolean
sc_objects_add (ScSession *session)
{
  return sc_objects_get_unused (sc_session_get_document (session)) != NULL
         || add_new (session, NULL);
}

void
sc_objects_add_at (ScSession *session, ScDab dab)
{
  if (sc_objects_get_unused (sc_session_get_document (session)) != NULL)
    sc_session_add_dab (session, SC_SEED_OBJECT, dab);
  else
    add_new (session, &dab);
}

void
sc_objects_select_next (ScSession *session, int steps)
{
  const ScDocument *document = sc_session_get_document (session);
  int count = (int) document->objects->len;
  guint place = steps > 0 ? count - 1 : 0;

  if (count == 0)
    return;
  g_ptr_array_find (document->objects, sc_document_get_selected (document), &place);
  sc_session_select (
      session,
      sc_document_object_at (document, (((int) place + steps) % count + count) % count)->id);
}

int
sc_objects_find_at (ScSession *session, int x, int y)
{
  const ScResult *result = sc_session_get_result (session);
  const ScObject *object = result != NULL && result->labels != NULL
                               ? find (session, sc_labels_find (result->labels, x, y))
                               : NULL;

  return object != NULL && !object->hidden ? object->id : 0;
}

void
sc_objects_rename (ScSession *session, int id, const char *name)
{
  g_autoptr (ScDocument) edited = copy_document (session);
  ScObject *object = sc_document_edit_object (edited, id);

  sc_object_set_name (object, name);
  if (g_strcmp0 (object->name, find (session, id)->name) != 0)
    sc_session_edit (session, edited);
}

void
sc_objects_recolor (ScSession *session, int id, int rgb)
{
  g_autoptr (ScDocument) edited = copy_document (session);

  sc_document_edit_object (edited, id)->rgb = rgb;
  sc_session_edit (session, edited);
}

void
sc_objects_set_hidden (ScSession *session, const int *ids, int count, gboolean hidden)
{
  g_autoptr (ScDocument) edited = copy_document (session);

  for (int i = 0; i < count; i++)
    sc_document_edit_object (edited, ids[i])->hidden = hidden;
  sc_session_edit (session, edited);
}

void
sc_objects_set_locked (ScSession *session, const int *ids, int count, gboolean locked)
{
  g_autoptr (ScDocument) edited = copy_document (session);

  for (int i = 0; i < count; i++)
    sc_document_edit_object (edited, ids[i])->locked = locked;
  sc_session_edit (session, edited);
}

void
sc_objects_set_class (ScSession *session, const int *ids, int count, const char *name)
{
  g_autoptr (ScDocument) edited = copy_document (session);
  gboolean changed = FALSE;

  for (int i = 0; i < count; i++)
    {
      ScObject *object = sc_document_edit_object (edited, ids[i]);

      sc_classes_assign (edited, object, name);
      changed |= g_strcmp0 (object->class_name, find (session, ids[i])->class_name) != 0;
    }
  if (changed)
    sc_session_edit (session, edited);
}

void
sc_objects_delete (ScSession *session, const int *ids, int count)
{
  g_autoptr (ScDocument) edited = copy_document (session);
  g_autoptr (GError) error = NULL;

  sc_search_reject (edited, ids, count);
  for (int i = 0; i < count && sc_object_check_unlocked (find (session, ids[i]), &error); i++)
    sc_document_remove_object (edited, ids[i]);
  if (count > 0)
    sc_session_edit_or_refuse (session, edited, error);
}

typedef enum
{
  MERGE,
  SPLIT,
  SLICE,
} RegroupKind;

typedef struct
{
  RegroupKind kind;
  ScDab from, to;
  guint revision;
  GArray *ids;
} Regrouping;

static void
on_settled (GObject *source, GAsyncResult *settling, gpointer data)
{
  g_autofree Regrouping *regrouping = data;
  g_autoptr (GArray) ids = regrouping->ids;
  ScSession *session = SC_SESSION (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (ScResult) result = sc_session_settle_finish (settling, &error);

  if (sc_session_get_document (session)->revision != regrouping->revision)
    return;

  g_autoptr (ScDocument) edited = copy_document (session);
  if (result != NULL && result->labels == NULL)
    sc_fail (&error, "%s", sc_result_explain_missing_cut (result));
  else if (result != NULL && regrouping->kind == MERGE)
    sc_regroup_merge (edited, result->labels, &g_array_index (ids, int, 0), (int) ids->len, &error);
  else if (result != NULL && regrouping->kind == SLICE)
    sc_regroup_slice (edited, result->labels, regrouping->from, regrouping->to, &error);
  else if (result != NULL)
    sc_regroup_split (edited, result->labels, g_array_index (ids, int, 0), &error);
  sc_session_edit_or_refuse (session, edited, error);
}

static void
regroup (ScSession *session, Regrouping regrouping, const int *ids, int count)
{
  regrouping.revision = sc_session_get_document (session)->revision;
  regrouping.ids = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (int)), ids, count);
  sc_session_settle_async (session, on_settled, g_memdup2 (&regrouping, sizeof regrouping));
}

void
sc_objects_merge (ScSession *session, const int *ids, int count)
{
  regroup (session, (Regrouping){ MERGE }, ids, count);
}

void
sc_objects_split (ScSession *session, int id)
{
  regroup (session, (Regrouping){ SPLIT }, &id, 1);
}

void
sc_objects_slice (ScSession *session, ScDab from, ScDab to)
{
  regroup (session, (Regrouping){ SLICE, from, to }, NULL, 0);
}

void
sc_objects_clear_prompts (ScSession *session)
{
  g_autoptr (ScDocument) edited = copy_document (session);
  g_autoptr (GError) error = NULL;

  if (edited->selected == 0)
    return;
  if (sc_object_check_unlocked (sc_document_get_selected (edited), &error))
    sc_object_reset_prompts (sc_document_edit_object (edited, edited->selected));
  sc_session_edit_or_refuse (session, edited, error);
}

int
sc_objects_count_readings (const ScObject *object)
{
  const ScAdvice *advice = object != NULL && sc_object_wants_advice (object)
                               ? sc_prompts_get_advice (object->prompts)
                               : NULL;

  return advice != NULL ? advice->readings : 0;
}

void
sc_objects_step_reading (ScSession *session)
{
  g_autoptr (ScDocument) edited = copy_document (session);
  const ScObject *selected = sc_document_get_selected (edited);
  g_autoptr (GError) error = NULL;

  /* A key that comes before the advice still counts. */
  if (selected == NULL || !sc_object_wants_advice (selected)
      || sc_prompts_are_empty (selected->prompts) || sc_objects_count_readings (selected) == 1)
    return;
  if (sc_object_check_unlocked (selected, &error))
    {
      ScPrompts *prompts =
          sc_object_edit_prompts (sc_document_edit_object (edited, edited->selected));

      prompts->candidate = MAX (prompts->candidate, 1) + 1;
    }
  sc_session_edit_or_refuse (session, edited, error);
}

void
sc_objects_rename_class (ScSession *session, const char *from, const char *to)
{
  g_autoptr (ScDocument) edited = copy_document (session);
  g_autofree char *tidy = sc_tidy_name (to);
  guint count = edited->classes->len;

  if (from != NULL)
    sc_classes_rename (edited, from, tidy);
  else
    sc_document_add_class (edited, tidy);
  if (from != NULL ? g_strcmp0 (from, tidy) != 0 : edited->classes->len != count)
    sc_session_edit (session, edited);
}

void
sc_objects_set_done (ScSession *session, gboolean done)
{
  g_autoptr (ScDocument) edited = copy_document (session);

  edited->done = done;
  if (done != sc_session_get_document (session)->done)
    sc_session_edit (session, edited);
}
