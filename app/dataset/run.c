#include "app/dataset/run.h"

#include "app/export/export-task.h"
#include "app/export/labelling.h"

static gboolean
fetch_labels (ScResult *result, gpointer data, GError **error)
{
  g_autoptr (ScDevice) device =
      sc_device_open_sibling (sc_result_get_device (result), SC_PRIORITY_NORMAL);
  ScLabels **labels = data;

  if (result->model_problem != NULL)
    {
      g_propagate_error (error, g_error_copy (result->model_problem));
      return FALSE;
    }
  *labels = sc_export_fetch_labels (device, result, error);
  return *labels != NULL;
}

ScResult *
sc_dataset_cut (ScRunner *runner, const ScDocument *document, GCancellable *cancellable,
                ScLabels **labels, GError **error)
{
  g_autoptr (ScDocument) copy = sc_document_copy (document);
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_LABELS);
  ScAudience audience = sc_cancellable_audience (cancellable);

  copy->params.value[SC_PARAM_CUT] = TRUE;
  copy->params.value[SC_PARAM_COLORS] = FALSE;
  if (!sc_document_has_marks (copy))
    copy->params.value[SC_PARAM_DENOISE] = FALSE;
  return sc_runner_run (runner,
                        &(ScRunnerJob){ copy, sc_export_target (&spec),
                                        cancellable != NULL ? &audience : NULL, fetch_labels,
                                        labels },
                        error);
}
