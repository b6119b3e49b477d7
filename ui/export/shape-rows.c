#include "ui/export/shape-rows.h"
