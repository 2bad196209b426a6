//===- ParserGuard.cpp - Survive a fault of MLIR's readers ----------------===//

#include "Driver/ParserGuard.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <cstdio>
#include <cstring>
#include <sys/time.h>
#include <unistd.h>

namespace mlir::tosa_opt {

static constexpr int kFaults[] = {SIGABRT, SIGBUS,  SIGFPE,   SIGILL,
                                  SIGSEGV, SIGTRAP, SIGVTALRM};

// A signal handler has no other way to know these.
static struct sigaction formerActions[std::size(kFaults)];
static char lastWords[512];
static bool isGuarding = false;

[[noreturn]] static void giveUpOnFile(int) {
  [[maybe_unused]] ssize_t written =
      ::write(STDERR_FILENO, lastWords, std::strlen(lastWords));
  llvm::sys::RunInterruptHandlers();
  std::_Exit(EXIT_FAILURE);
}

/// Raises SIGVTALRM after so much CPU time, or never for 0.
static void setAlarm(size_t seconds) {
  itimerval timer = {};
  timer.it_value.tv_sec = static_cast<time_t>(seconds);
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

void beginParserGuard(llvm::MemoryBufferRef file) {
  if (std::exchange(isGuarding, true))
    return;
  std::snprintf(lastWords, sizeof(lastWords),
                "%.400s: error: the file is damaged, in a way that made MLIR's "
                "reader or verifier crash or hang\n",
                file.getBufferIdentifier().str().c_str());
  llvm::install_fatal_error_handler(
      [](void *, const char *, bool) { giveUpOnFile(0); });
  struct sigaction action = {};
  action.sa_handler = giveUpOnFile;
  // LLVM has set a stack aside, for when the usual one has overflowed.
  action.sa_flags = SA_ONSTACK;
  for (auto [fault, former] : llvm::zip_equal(kFaults, formerActions))
    sigaction(fault, &action, &former);
  // The reader follows attributes that refer to each other for ever. A sound
  // file takes about a hundredth of this time.
  if (isBytecode(file))
    setAlarm(2 + file.getBufferSize() / 100'000);
}

void endParserGuard() {
  if (!std::exchange(isGuarding, false))
    return;
  setAlarm(0);
  llvm::remove_fatal_error_handler();
  for (auto [fault, former] : llvm::zip_equal(kFaults, formerActions))
    sigaction(fault, &former, nullptr);
}

} // namespace mlir::tosa_opt
