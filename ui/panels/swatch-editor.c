#include "ui/panels/swatch-editor.h"
