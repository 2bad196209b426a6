//===- ThreadPool.cpp - Threads that share a kernel's tasks ---------------===//

#include "Runner/ThreadPool.h"

#include <chrono>
#include <limits>

namespace mlir::tosa_opt {

/// How many times a thread looks for news before it offers up its core.
static constexpr unsigned kSpinsPerYield = 4096;
static constexpr std::chrono::milliseconds kIdleBeforeSleep(2);

static void pauseBriefly(unsigned spins) {
  if (spins % kSpinsPerYield == 0)
    std::this_thread::yield();
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

ThreadPool::ThreadPool(unsigned size) : shares(size) {
  for (unsigned i = 1; i < size; ++i)
    threads.emplace_back([this, i] { serve(i); });
}

ThreadPool::~ThreadPool() {
  {
    std::lock_guard lock(mutex);
    stopping = true;
  }
  alarm.notify_all();
  for (std::thread &thread : threads)
    thread.join();
}

bool ThreadPool::work(unsigned thread) {
  int64_t done = 0;
  for (size_t i = 0; i < shares.size(); ++i) {
    std::atomic<Range> &share = shares[(thread + i) % shares.size()].range;
    for (Range range = share; range.begin < range.end; range = share) {
      // The owner takes the first half, and others take the last.
      uint32_t count = (range.end - range.begin + 1) / 2;
      uint32_t cut = i == 0 ? range.begin + count : range.end - count;
      Range taken{range.begin, cut}, left{cut, range.end};
      if (i != 0)
        std::swap(taken, left);
      if (!share.compare_exchange_weak(range, left))
        continue;
      worker(frame, taken.begin, taken.end);
      done += count;
    }
  }
  if (done != 0)
    unfinished -= done;
  return done != 0;
}

void ThreadPool::serve(unsigned thread) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point deadline;
  for (unsigned spins = 1; !stopping; ++spins) {
    if (Range own = shares[thread].range; own.begin < own.end && work(thread))
      spins = 1;
    pauseBriefly(spins);
    if (spins == kSpinsPerYield) {
      deadline = Clock::now() + kIdleBeforeSleep;
    } else if (spins % kSpinsPerYield == 0 && Clock::now() > deadline) {
      std::unique_lock lock(mutex);
      ++sleepers;
      if (!stopping)
        alarm.wait(lock);
      --sleepers;
      spins = 0;
    }
  }
}

void ThreadPool::run(Worker worker, void *frame, int64_t tasks) {
  if (tasks >= std::numeric_limits<uint32_t>::max())
    return worker(frame, 0, tasks);
  this->worker = worker;
  this->frame = frame;
  unfinished = tasks;
  int64_t size = shares.size();
  for (int64_t i = 0; i < size; ++i)
    shares[i].range =
        Range{uint32_t(tasks * i / size), uint32_t(tasks * (i + 1) / size)};
  // A thread that misses this sleeps until the next layer, and holds up nobody.
  if (sleepers != 0)
    alarm.notify_all();
  work(0);
  for (unsigned spins = 1; unfinished != 0; ++spins)
    pauseBriefly(spins);
}

} // namespace mlir::tosa_opt
