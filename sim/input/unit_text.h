#pragma once

#include "sim/base/unit_text.h"
