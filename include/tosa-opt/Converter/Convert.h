#include "tosa-opt/TFLiteConverter/Convert.h"
