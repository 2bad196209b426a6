#include "tosa-opt/TFLiteConverter/Passes.h"
