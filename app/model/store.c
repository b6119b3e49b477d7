#include "config.h"

#include "app/model/store.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "app/model/partial.h"

#define REPOSITORY "facebook/sam2.1-hiera-tiny"

G_DEFINE_QUARK (sc_model_error, sc_model_error)

const ScModelInfo *
sc_model_info (void)
{
  static const ScModelInfo info = {
    .name = "SAM 2.1 Hiera-tiny",
    .publisher = "Meta",
    .page = "https://huggingface.co/" REPOSITORY,
    .license = "Apache 2.0",
    .repository = REPOSITORY,
    .revision = "de431c4043854a71d8101e17995dfe596bf101a5",
    .size = 155908064,
    .sha256 = "48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7",
  };

  return &info;
}

char *
sc_model_folder (const char *given)
{
  if (given == NULL || *given == '\0')
    given = g_getenv ("SEEDCUT_MODEL_DIR");
  if (given == NULL || *given == '\0')
    return g_build_filename (g_get_user_data_dir (), "seedcut", "model", NULL);
  return g_strdup (given);
}

char *
sc_model_path (const char *given)
{
  g_autofree char *folder = sc_model_folder (given);

  return g_build_filename (folder, SC_MODEL_FILE, NULL);
}

gboolean
sc_model_is_installed (const char *given)
{
  g_autofree char *path = sc_model_path (given);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

GBytes *
sc_model_map (const char *given, GError **error)
{
  g_autofree char *path = sc_model_path (given);

  if (!sc_model_is_installed (given))
    {
      g_autofree char *shown = g_filename_display_name (path);

      g_set_error (error, SC_MODEL_ERROR, SC_MODEL_ERROR_MISSING, _ ("The model is not at %s"),
                   shown);
      return NULL;
    }

  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);

  return file != NULL ? g_mapped_file_get_bytes (file) : NULL;
}

goffset
sc_model_partial_size (const char *given)
{
  g_autofree char *path = sc_model_path (given);

  return sc_partial_peek_size (path);
}

gboolean
sc_model_remove (const char *given, GError **error)
{
  g_autofree char *path = sc_model_path (given);
  g_autofree char *shown = g_filename_display_name (path);

  sc_partial_remove_unused (path);
  if (g_unlink (path) == 0 || errno == ENOENT)
    return TRUE;

  int cause = errno;

  g_set_error (error, SC_MODEL_ERROR, SC_MODEL_ERROR_DISK, _ ("%s cannot be removed: %s"), shown,
               g_strerror (cause));
  return FALSE;
}
