#include "config.h"

#include "ui/window/hint.h"

#include <glib/gi18n.h>

#include "app/model/store.h"
#include "app/workspace/objects.h"

#define TIP_SECONDS 6

struct _ScHint
{
  AdwBin parent_instance;

  GtkLabel *label;
  guint timer;
};

G_DEFINE_FINAL_TYPE (ScHint, sc_hint, ADW_TYPE_BIN)

/* This stays for as long as it is true. */
static const char *
choose_instruction (const ScWorkerStatus *status, gboolean clicks)
{
  const ScResult *result = status->result;

  if (status->failure != NULL)
    return status->failure;
  if (result == NULL || result->scene.mask != NULL
      || !sc_params_stage_is_on (&result->document->params, SC_STAGE_CUT))
    return NULL;
  if (sc_document_is_counting (result->document))
    return NULL;
  if (sc_document_has_marks (result->document))
    return result->cut_is_current ? _ ("An object stroke is missing: draw on what you want to keep")
                                  : NULL;
  if (sc_params_stage_is_on (&result->params, SC_STAGE_DENOISE)
      || sc_params_stage_is_on (&result->params, SC_STAGE_COLORS))
    return NULL;
  return clicks ? _ ("Click an object to cut it out, or drag a box around it.")
                : _ ("Draw on the object to cut it out. The right button marks background.");
}

/* This goes after a while, since the result is there to be looked at. */
static char *
choose_tip (const ScDocument *document, const ScResult *result, gboolean clicks)
{
  const ScObject *selected = sc_document_get_selected (document);
  int readings = sc_objects_count_readings (selected);

  if (result != NULL && result->model_problem != NULL)
    return g_error_matches (result->model_problem, SC_MODEL_ERROR, SC_MODEL_ERROR_MISSING)
               ? g_strdup (_ ("Colors guide the cut until you download the model in Preferences."))
               : g_strdup_printf (_ ("Colors guide the cut. %s"), result->model_problem->message);
  if (readings == 0)
    return NULL;
  if (readings > 1 && (clicks || selected->prompts->candidate > 1))
    return g_strdup_printf (
        _ ("Reading %d of %d: X shows the next. Shift-click adds, and right-click removes."),
        (MAX (selected->prompts->candidate, 1) - 1) % readings + 1, readings);
  return clicks ? g_strdup (_ ("Shift-click adds, and right-click removes.")) : NULL;
}

static void
on_timeout (gpointer data)
{
  ScHint *self = data;

  self->timer = 0;
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
sc_hint_update (ScHint *self, ScSession *session, gboolean clicks)
{
  const ScDocument *document = sc_session_get_document (session);
  const char *instruction = choose_instruction (sc_session_get_status (session), clicks);
  g_autofree char *tip = document != NULL && instruction == NULL
                             ? choose_tip (document, sc_session_get_result (session), clicks)
                             : NULL;
  const char *text = instruction != NULL ? instruction : tip != NULL ? tip : "";

  if (g_str_equal (text, gtk_label_get_text (self->label)))
    return;
  gtk_label_set_text (self->label, text);
  gtk_widget_set_visible (GTK_WIDGET (self), *text != '\0');
  g_clear_handle_id (&self->timer, g_source_remove);
  if (tip != NULL)
    self->timer = g_timeout_add_once (TIP_SECONDS * 1000, on_timeout, self);
  if (*text != '\0')
    g_debug ("hint %s", text);
}

static void
sc_hint_dispose (GObject *object)
{
  g_clear_handle_id (&SC_HINT (object)->timer, g_source_remove);
  G_OBJECT_CLASS (sc_hint_parent_class)->dispose (object);
}

static void
sc_hint_class_init (ScHintClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sc_hint_dispose;
}

static void
sc_hint_init (ScHint *self)
{
  self->label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                              "css-classes", (const char *[]){ "osd", "hint", NULL }, NULL);
  g_object_set (self, "child", self->label, "can-target", FALSE, "visible", FALSE, NULL);
}
