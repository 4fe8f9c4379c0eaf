#pragma once

#include "sim/input/world_file.h"
