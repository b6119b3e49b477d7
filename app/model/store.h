/* The model that Seedcut offers, and the folder that holds its weights. */
#pragma once

#include <gio/gio.h>

#define SC_MODEL_FILE "model.safetensors"
#define SC_MODEL_ERROR (sc_model_error_quark ())

typedef enum
{
  SC_MODEL_ERROR_MISSING,
  SC_MODEL_ERROR_DAMAGED,
  SC_MODEL_ERROR_NETWORK,
  SC_MODEL_ERROR_DISK,
} ScModelError;

typedef struct
{
  const char *name;
  const char *publisher;
  const char *page; /* an address for people */
  const char *license;
  const char *repository, *revision; /* on the Hugging Face hub */
  goffset size;
  const char *sha256;
} ScModelInfo;

GQuark sc_model_error_quark (void);
const ScModelInfo *sc_model_info (void);

/* In all of these, `given` is a folder of the user's choice. If it is NULL or empty, the folder is
 * SEEDCUT_MODEL_DIR, or else one in the user's data folder. */
char *sc_model_folder (const char *given);
char *sc_model_path (const char *given);
gboolean sc_model_is_installed (const char *given);
/* The file, mapped. It may be of any model, so its contents are for the reader to check. */
GBytes *sc_model_map (const char *given, GError **error);
/* How much of an interrupted download is there to go on from. */
goffset sc_model_partial_size (const char *given);
/* Removes the file and an interrupted download, but nothing else. Neither need be there. */
gboolean sc_model_remove (const char *given, GError **error);
