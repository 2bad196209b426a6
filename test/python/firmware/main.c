// Runs a model once for each step in the host's file "given", and writes the
// outputs to the file "written". The measurements of the last step follow them.
// sizes.h has STEPS, INPUT_BYTES, OUTPUT_BYTES and ARGUMENTS.

#include "model.h"
#include "sizes.h"

#include <string.h>

enum { OPEN = 0x01, WRITE = 0x05, READ = 0x06, EXIT = 0x20 };
enum { SPINS = 1000000, STACK_WORDS = 16384, PAINT = 0x5AFE57AC };

#ifdef __riscv
// The emulator knows a semihosting call by the instructions around it.
__attribute__((naked, aligned(16))) static int call_host(int operation,
                                                         const void *words) {
  __asm__(".option push; .option norvc\n"
          "slli zero, zero, 31; ebreak; srai zero, zero, 7; ret\n"
          ".option pop");
}

static uint32_t read_clock(void) {
  uint32_t count;
  __asm__ volatile(".insn i 0x73, 2, %0, zero, -1022" : "=r"(count)); // instret
  return count;
}

static void spin(uint32_t count) {
  __asm__ volatile("1: addi %0, %0, -1; bnez %0, 1b" : "+r"(count));
}
#else
__attribute__((naked)) static int call_host(int operation, const void *words) {
  __asm__("bkpt 0xAB; bx lr");
}

static uint32_t read_clock(void) { return *(volatile uint32_t *)COUNTER; }

static void spin(uint32_t count) {
  __asm__ volatile(".syntax unified; 1: subs %0, #1; bne 1b"
                   : "+l"(count)
                   :
                   : "cc");
}
#endif

#define HOST(operation, ...)                                                   \
  call_host(operation, (const uintptr_t[]){__VA_ARGS__})

static void stop(int status) { HOST(EXIT, 0x20026, status); }

static _Alignas(MODEL_CONTEXT_ALIGNMENT) char context[MODEL_CONTEXT_BYTES];
static _Alignas(8) char inputs[INPUT_BYTES], outputs[OUTPUT_BYTES];
static struct {
  uint32_t ticks, spun_ticks, spun_instructions, stack_bytes;
} measured;

__attribute__((noinline)) static int32_t measure_call(void) {
  volatile uint32_t *top;
#ifdef __riscv
  __asm__ volatile("mv %0, sp" : "=r"(top));
#else
  __asm__ volatile("mov %0, sp" : "=r"(top));
#endif
  volatile uint32_t *lowest = top - STACK_WORDS;
  for (volatile uint32_t *word = lowest; word < top; ++word)
    *word = PAINT;
  uint32_t start = read_clock();
  int32_t status = model_run_in(context ARGUMENTS);
  measured.ticks = read_clock() - start;
  while (*lowest == PAINT)
    ++lowest;
  measured.stack_bytes = (top - lowest) * sizeof *top;
  return status;
}

int main(void) {
  int given = HOST(OPEN, (uintptr_t)"given", 1, 5);
  int written = HOST(OPEN, (uintptr_t)"written", 5, 7);
  memset(context, 0xA5, sizeof context);
  if (model_init(context))
    stop(2);
  for (int step = 0; step < STEPS; ++step) {
    if (HOST(READ, given, (uintptr_t)inputs, sizeof inputs) || measure_call())
      stop(3);
    HOST(WRITE, written, (uintptr_t)outputs, sizeof outputs);
  }
  uint32_t start = read_clock();
  spin(SPINS);
  measured.spun_ticks = read_clock() - start;
  measured.spun_instructions = 2 * SPINS;
  HOST(WRITE, written, (uintptr_t)&measured, sizeof measured);
  stop(0);
}

#ifndef __riscv
void reset(void) {
#ifdef __ARM_FP
  *(volatile uint32_t *)0xE000ED88 |= 0xF << 20; // CPACR: the FPU and Helium
  __asm__ volatile("dsb; isb");
#endif
  main();
}

static void fault(void) { stop(4); }

__attribute__((section(".vectors"),
               used)) static void (*const vectors[])(void) = {reset, fault,
                                                              fault};
#endif
