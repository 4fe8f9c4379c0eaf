#pragma once

#include "sim/base/escape.h"
