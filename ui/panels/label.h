#pragma once

#include <gtk/gtk.h>

/* Takes over `text`, and returns whether it is new. Setting the same text would still lay the
 * window out again. */
static inline gboolean
sc_label_take_text (GtkLabel *label, char *text)
{
  gboolean changed = !g_str_equal (gtk_label_get_text (label), text);

  if (changed)
    gtk_label_set_text (label, text);
  g_free (text);
  return changed;
}
