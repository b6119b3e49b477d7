#include "app/workspace/side-task.h"

typedef struct
{
  const ScSideTaskKind *kind;
  gpointer owner;
  gpointer input;
} SideTask;

static void
free_side_task (gpointer data)
{
  g_autofree SideTask *side = data;

  side->kind->free_input (side->input);
  g_idle_add_once (g_object_unref, side->owner);
}

static void
run_in_thread (GTask *task, gpointer object G_GNUC_UNUSED, gpointer data, GCancellable *cancellable)
{
  const SideTask *side = data;
  GError *error = NULL;
  gpointer output = side->kind->run (side->owner, side->input, cancellable, &error);

  if (output != NULL)
    g_task_return_pointer (task, output, side->kind->free_output);
  else
    g_task_return_error (task, error);
}

static void
on_done (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  const SideTask *side = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;
  gpointer output = g_task_propagate_pointer (G_TASK (result), &error);

  if (output != NULL)
    g_task_return_pointer (task, output, side->kind->free_output);
  else
    g_task_return_error (task, error);
}

void
sc_side_task_start (const ScSideTaskKind *kind, gpointer owner, gpointer input,
                    GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  SideTask side = { kind, g_object_ref (owner), input };
  g_autoptr (GTask) threaded =
      g_task_new (NULL, cancellable, on_done, g_task_new (owner, cancellable, callback, data));

  g_task_set_task_data (threaded, g_memdup2 (&side, sizeof side), free_side_task);
  g_task_set_return_on_cancel (threaded, TRUE);
  g_task_run_in_thread (threaded, run_in_thread);
}
