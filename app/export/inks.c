#include "app/export/inks.h"
