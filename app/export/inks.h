#pragma once

#include "app/chain/result.h"
