#include "sums.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 2000, COUNT = SUMS_INPUT0_ELEMENTS };

/// The model adds its input to a total that starts as 1, 2, 3, 4.
static void check(const float *result, float added) {
  for (int i = 0; i < 4; ++i)
    assert(result[i] == i + 1 + added);
}

static void fill(float *input, float value) {
  for (int i = 0; i < COUNT; ++i)
    input[i] = value / (COUNT / 4);
}

static void *run_own_stream(void *step) {
  float input[COUNT], result[4], value = *(float *)step;
  void *context = memset(malloc(SUMS_CONTEXT_BYTES), 0xFF, SUMS_CONTEXT_BYTES);
  fill(input, value);
  for (int round = 0; round < 2; ++round) {
    assert(sums_init(context) == 0);
    for (int i = 1; i <= STEPS; ++i) {
      assert(sums_run_in(context, input, result) == 0);
      check(result, i * value);
    }
  }
  assert(sums_init((char *)context + 1) == -1);
  assert(sums_run_in((char *)context + 1, input, result) == -1);
  free(context);
  return NULL;
}

/// A call on the static context is either refused or whole.
static void *run_shared_stream(void *unused) {
  float input[COUNT], result[4];
  fill(input, 1);
  for (int done = 0; done < STEPS;) {
    int32_t status = sums_run(input, result);
    assert(status == 0 || status == -2);
    done += status == 0;
  }
  return unused;
}

static void run_in_two_threads(void *(*run)(void *)) {
  float steps[] = {1, 3};
  pthread_t other;
  assert(pthread_create(&other, NULL, run, &steps[0]) == 0);
  run(&steps[1]);
  pthread_join(other, NULL);
}

/// Two states take turns with one scratch, at each alignment, and stay inside.
static void share_scratch(void) {
  static char memory[64 + SUMS_SCRATCH_BYTES + 1];
  float states[2][SUMS_STATE_BYTES / 4], input[COUNT], result[4];
  sums_init(states[0]);
  sums_init(states[1]);
  fill(input, 1);
  for (int i = 0; i < 128; ++i) {
    char *scratch = memory + 1 + i / 2;
    memset(memory, 0x7F, sizeof memory);
    assert(sums_run_with(states[i % 2], scratch, input, result) == 0);
    check(result, i / 2 + 1);
    assert(scratch[-1] == 0x7F && scratch[SUMS_SCRATCH_BYTES] == 0x7F);
  }
}

int main(void) {
  assert(SUMS_CONTEXT_BYTES == SUMS_STATE_BYTES + SUMS_SCRATCH_BYTES);
  assert(SUMS_SCRATCH_BYTES > 0 && SUMS_CONTEXT_ALIGNMENT == 4);
  run_in_two_threads(run_own_stream);
  share_scratch();
#ifdef USES_RUN
  run_in_two_threads(run_shared_stream);
  float zeros[COUNT] = {0}, result[4];
  assert(sums_run(zeros, result) == 0);
  check(result, 2 * STEPS);
#endif
  return 0;
}
