#include "ui/export/preview.h"
