#include "tosa-opt/TFLiteConverter/Transforms/Passes.h"
