#pragma once

#include "sim/input/fields.h"
