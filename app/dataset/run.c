#include "app/dataset/run.h"

#include "app/export/export.h"
#include "app/export/labelling.h"

static gboolean
on_proceed (double fraction G_GNUC_UNUSED, gpointer cancellable)
{
  return !g_cancellable_is_cancelled (cancellable);
}

static ScResult *
run (ScRunner *runner, ScRunnerJob job, GCancellable *cancellable, GError **error)
{
  ScAudience audience = { { on_proceed, cancellable } };

  job.audience = cancellable != NULL ? &audience : NULL;
  return sc_runner_run (runner, &job, error);
}

static gboolean
check_model (const ScResult *result, GError **error)
{
  if (result->model_problem != NULL)
    g_propagate_error (error, g_error_copy (result->model_problem));
  return result->model_problem == NULL;
}

static gboolean
fetch_labels (ScResult *result, gpointer data, GError **error)
{
  g_autoptr (ScDevice) device =
      sc_device_open_sibling (sc_result_get_device (result), SC_PRIORITY_NORMAL);
  ScLabels **labels = data;

  if (!check_model (result, error))
    return FALSE;
  *labels = sc_export_fetch_labels (device, result, error);
  return *labels != NULL;
}

ScResult *
sc_dataset_cut (ScRunner *runner, const ScDocument *document, GCancellable *cancellable,
                ScLabels **labels, GError **error)
{
  g_autoptr (ScDocument) copy = sc_document_copy (document);
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_LABELS);

  copy->params.value[SC_PARAM_CUT] = TRUE;
  copy->params.value[SC_PARAM_COLORS] = FALSE;
  if (!sc_document_has_marks (copy))
    copy->params.value[SC_PARAM_DENOISE] = FALSE;
  return run (runner, (ScRunnerJob){ copy, sc_export_target (&spec), NULL, fetch_labels, labels },
              cancellable, error);
}

typedef struct
{
  const ScExportSpec *spec;
  GBytes *contents;
} Encoding;

static gboolean
encode (ScResult *result, gpointer data, GError **error)
{
  Encoding *encoding = data;

  return check_model (result, error)
         && (encoding->contents = sc_export_encode (result, encoding->spec, error)) != NULL;
}

GBytes *
sc_dataset_encode (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
                   GCancellable *cancellable, GError **error)
{
  Encoding encoding = { spec };
  G_GNUC_UNUSED g_autoptr (ScResult) result =
      run (runner, (ScRunnerJob){ document, sc_export_target (spec), NULL, encode, &encoding },
           cancellable, error);

  return encoding.contents;
}
