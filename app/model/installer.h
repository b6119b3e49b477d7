/* Keeps track of whether the model is there, and fetches or removes it. It lives on the main
 * thread.
 *
 * Signals:
 *   changed     its status has
 *   replaced    the model has come, gone or moved, so whoever uses it should look again */

#pragma once

#include "app/model/store.h"

#define SC_TYPE_INSTALLER (sc_installer_get_type ())
G_DECLARE_FINAL_TYPE (ScInstaller, sc_installer, SC, INSTALLER, GObject)

typedef struct
{
  char *folder; /* as in store.h */
  gboolean installed, downloading;
  goffset done;  /* bytes of an unfinished download */
  char *failure; /* of the last download or removal, or NULL */
} ScInstallerStatus;

ScInstaller *sc_installer_new (const char *folder);
const ScInstallerStatus *sc_installer_get_status (ScInstaller *self);

/* Cancels a download. */
void sc_installer_set_folder (ScInstaller *self, const char *folder);
void sc_installer_download (ScInstaller *self);
/* The next download goes on from there. */
void sc_installer_cancel (ScInstaller *self);
void sc_installer_remove (ScInstaller *self);
