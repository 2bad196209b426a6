//===- ThreadPool.h - Threads that share a kernel's tasks -------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_THREADPOOL_H
#define TOSA_OPT_RUNNER_THREADPOOL_H

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace mlir::tosa_opt {

/// Layers take microseconds, so waiting threads spin. Each thread starts on the
/// same part of every layer, which its cache is likely to hold, and then takes
/// from the others: nothing waits for a thread that the system has not run.
class ThreadPool {
public:
  using Worker = void (*)(void *frame, int64_t begin, int64_t end);

  /// The caller of `run` counts as one of `size` threads.
  explicit ThreadPool(unsigned size);
  ~ThreadPool();

  /// Returns when `worker` has done each task in `[0, tasks)` once.
  void run(Worker worker, void *frame, int64_t tasks);

private:
  struct alignas(8) Range {
    uint32_t begin, end;
  };
  /// The tasks of one thread that nobody has taken.
  struct alignas(64) Share {
    std::atomic<Range> range{Range{0, 0}};
  };

  /// Does tasks until none is left to take. Returns whether there were any.
  bool work(unsigned thread);
  void serve(unsigned thread);

  std::vector<Share> shares;
  /// These change only while no task is unfinished.
  Worker worker = nullptr;
  void *frame = nullptr;
  alignas(64) std::atomic<int64_t> unfinished{0};

  alignas(64) std::atomic<bool> stopping{false};
  std::atomic<unsigned> sleepers{0};
  std::mutex mutex;
  std::condition_variable alarm;
  std::vector<std::thread> threads;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_THREADPOOL_H
