/* Errors of the application. Their messages are whole sentences for the user, without the file's
 * name, which sc_error_name_file() puts in front. */
#pragma once

#include <glib.h>

#define SC_ERROR (sc_error_quark ())

typedef enum
{
  SC_ERROR_FAILED,
  SC_ERROR_USAGE,         /* the command line exits with 2 */
  SC_ERROR_IMAGE_MISSING, /* a project's image is not where it was */
  SC_ERROR_DAMAGED,       /* the image would open if damage were allowed */
  SC_ERROR_NO_MEMORY,
} ScError;

GQuark sc_error_quark (void);

/* Sets an SC_ERROR_FAILED and returns FALSE. */
gboolean sc_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Sets an SC_ERROR_USAGE and returns FALSE. */
gboolean sc_fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Sets an SC_ERROR_NO_MEMORY and returns FALSE. */
gboolean sc_fail_memory (GError **error);

/* Bytes that are not UTF-8 become \xNN, so that different names look different. */
char *sc_path_display (const char *path);
void sc_error_name_file (GError **error, const char *path);
