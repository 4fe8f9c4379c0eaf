#pragma once

#include "sim/base/text_file.h"
