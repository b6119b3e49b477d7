#include "ui/export/presets-button.h"
