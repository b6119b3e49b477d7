#include "app/model/installer.h"

#include "app/model/download-task.h"

struct _ScInstaller
{
  GObject parent_instance;

  ScInstallerStatus status;
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (ScInstaller, sc_installer, G_TYPE_OBJECT)

enum
{
  CHANGED,
  REPLACED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

/* `error` may be NULL. */
static void
look_again (ScInstaller *self, gboolean moved, const GError *error)
{
  ScInstallerStatus *status = &self->status;
  gboolean was_installed = status->installed;

  g_clear_pointer (&status->failure, g_free);
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    status->failure = g_strdup (error->message);
  status->installed = sc_model_is_installed (status->folder);
  status->done = sc_model_partial_size (status->folder);
  if (moved || status->installed != was_installed)
    g_signal_emit (self, signals[REPLACED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
on_progress (goffset done, goffset total G_GNUC_UNUSED, gpointer data)
{
  ScInstaller *self = data;

  self->status.done = done;
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
on_downloaded (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScInstaller) self = data;
  g_autoptr (GError) error = NULL;

  sc_model_download_finish (result, &error);
  g_clear_object (&self->cancellable);
  self->status.downloading = FALSE;
  look_again (self, FALSE, error);
}

void
sc_installer_download (ScInstaller *self)
{
  if (self->status.downloading)
    return;
  self->status.downloading = TRUE;
  self->cancellable = g_cancellable_new ();
  sc_model_download_async (self->status.folder, on_progress, self->cancellable, on_downloaded,
                           g_object_ref (self));
  look_again (self, FALSE, NULL);
}

void
sc_installer_cancel (ScInstaller *self)
{
  g_cancellable_cancel (self->cancellable);
}

void
sc_installer_remove (ScInstaller *self)
{
  g_autoptr (GError) error = NULL;

  sc_model_remove (self->status.folder, &error);
  look_again (self, FALSE, error);
}

void
sc_installer_set_folder (ScInstaller *self, const char *folder)
{
  sc_installer_cancel (self);
  g_free (self->status.folder);
  self->status.folder = g_strdup (folder);
  look_again (self, TRUE, NULL);
}

const ScInstallerStatus *
sc_installer_get_status (ScInstaller *self)
{
  return &self->status;
}

static void
sc_installer_finalize (GObject *object)
{
  g_free (SC_INSTALLER (object)->status.folder);
  g_free (SC_INSTALLER (object)->status.failure);
  G_OBJECT_CLASS (sc_installer_parent_class)->finalize (object);
}

static void
sc_installer_class_init (ScInstallerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sc_installer_finalize;
  signals[CHANGED] = g_signal_new ("changed", SC_TYPE_INSTALLER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[REPLACED] = g_signal_new ("replaced", SC_TYPE_INSTALLER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
}

static void
sc_installer_init (ScInstaller *self G_GNUC_UNUSED)
{
}

ScInstaller *
sc_installer_new (const char *folder)
{
  ScInstaller *self = g_object_new (SC_TYPE_INSTALLER, NULL);

  sc_installer_set_folder (self, folder);
  return self;
}
