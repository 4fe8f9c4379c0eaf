#pragma once

#include "sim/base/paths.h"
