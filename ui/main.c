#include "app/init.h"
#include "ui/application.h"

int
main (int argc, char **argv)
{
  sc_init (argv[0]);

  g_autoptr (ScApplication) application = sc_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
