/* Stands in for an NVIDIA driver that is slow to start and then turns out to be too old. It starts
 * once a file named "start-driver" exists. */

#include <unistd.h>

int cuDriverGetVersion (int *version);

int
cuDriverGetVersion (int *version)
{
  while (access ("start-driver", F_OK) != 0)
    usleep (10000);
  *version = 11000;
  return 0;
}
