#pragma once

#include "sim/base/input_error.h"
