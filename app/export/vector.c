#include "app/export/vector.h"
