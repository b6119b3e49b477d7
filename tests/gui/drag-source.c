/* A window from which the file named on the command line can be dragged. */
#include <gtk/gtk.h>

int
main (int argc, char **argv)
{
  if (argc != 2 || !gtk_init_check ())
    return 2;

  g_autoptr (GFile) file = g_file_new_for_commandline_arg (argv[1]);
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_typed (G_TYPE_FILE, file);
  GtkWidget *window = g_object_new (GTK_TYPE_WINDOW, "title", "Drag Source", "decorated", FALSE,
                                    "default-width", 100, "default-height", 100, NULL);

  gtk_widget_add_controller (window, g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  gtk_window_present (GTK_WINDOW (window));
  while (g_list_model_get_n_items (gtk_window_get_toplevels ()) > 0)
    g_main_context_iteration (NULL, TRUE);
  return 0;
}
