#include "checked.h"

#include <stdio.h>

int main(void) {
  const uint8_t bytes[CHECKED_INPUT0_ELEMENTS] = {1, 250};
  const int32_t divisors[][CHECKED_INPUT1_ELEMENTS] = {{1, 3}, {1, 3}, {1, 0}};
  for (int i = 0; i < 3; ++i) {
    int32_t quotients[CHECKED_OUTPUT0_ELEMENTS] = {0};
    float total[CHECKED_OUTPUT1_ELEMENTS] = {0};
    int32_t status = checked_run(bytes, divisors[i], quotients, total);
    if (status == 0)
      printf("%d %d %g ", quotients[0], quotients[1], total[0]);
    puts(checked_describe(status));
  }
  return 0;
}
