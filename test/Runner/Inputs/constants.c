#include "2-net.h"

#include <assert.h>
#include <string.h>

#if defined(MODEL2_NET_INPUT1_SCALE) || defined(MODEL2_NET_OUTPUT0_SCALE)
#error "only a tensor with one scale has this"
#endif

static const int shape[MODEL2_NET_INPUT0_RANK] = MODEL2_NET_INPUT0_SHAPE;
static const int scalar[] = MODEL2_NET_INPUT1_SHAPE;
static const int wave[] = MODEL2_NET_INPUT2_SHAPE;
static const float scales[] = MODEL2_NET_OUTPUT0_SCALES;
static const int zeros[] = MODEL2_NET_OUTPUT0_ZERO_POINTS;

int main(void) {
  assert(!strcmp(MODEL2_NET_INPUT0_NAME, "image"));
  assert(!strcmp(MODEL2_NET_INPUT0_TENSOR_NAME, "a \"b\"\\\n*/"));
  assert(!strcmp(MODEL2_NET_INPUT0_TYPE, "uint8"));
  assert(shape[0] == 1 && shape[1] == 2 && shape[2] == 3);
  assert(MODEL2_NET_INPUT0_SCALE == 0.0078431377f);
  assert(MODEL2_NET_INPUT0_ZERO_POINT == 130);

  assert(!strcmp(MODEL2_NET_INPUT1_TYPE, "int64"));
  assert(MODEL2_NET_INPUT1_RANK == 0 && scalar[0] == 1);
  assert(!strcmp(MODEL2_NET_INPUT2_TYPE, "complex64"));
  assert(MODEL2_NET_INPUT2_RANK == 1 && wave[0] == 5);

  assert(!strcmp(MODEL2_NET_OUTPUT0_NAME, "copy"));
  assert(MODEL2_NET_OUTPUT0_QUANTIZED_DIMENSION == 1);
  assert(scales[0] == 1 && scales[1] == 0.25 && zeros[0] == -128);

  char context[MODEL2_NET_CONTEXT_BYTES];
  uint8_t image[MODEL2_NET_INPUT0_ELEMENTS] = {0, 0, 0, 0, 0, 7};
  int32_t count = 0;
  float samples[MODEL2_NET_INPUT2_ELEMENTS] = {0};
  int8_t copy[MODEL2_NET_OUTPUT0_ELEMENTS];
  return model2_net_init(context) ||
         model2_net_run_in(context, image, &count, samples, copy) ||
         copy[5] != 7;
}
