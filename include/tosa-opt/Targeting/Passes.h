#include "tosa-opt/Devices/Passes.h"
