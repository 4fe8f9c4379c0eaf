#pragma once

#include "sim/base/text.h"
