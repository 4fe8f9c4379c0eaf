#pragma once

#include "sim/base/yaml_reader.h"
