#pragma once

#include <functional>
#include <memory>

#include "models/interface/device.h"

namespace tablut {

/// LibTorch work that is the same each time, on tensors that stay where they are. On a GPU it is
/// recorded as a CUDA graph, since launching a training step's hundreds of kernels one by one takes
/// longer than running them.
class RepeatedWork {
 public:
  /// Call first, on the thread that will do the work. On a GPU, all that thread's LibTorch work
  /// then goes ahead of self-play's batches.
  static void prepare(Device device);

  RepeatedWork(bool on_gpu, std::function<void()> work);
  RepeatedWork(RepeatedWork&&) noexcept;
  RepeatedWork& operator=(RepeatedWork&&) noexcept;
  ~RepeatedWork();

  /// On a GPU, it returns when the run before this one has ended.
  void run();

 private:
  struct Graph;

  std::function<void()> work_;
  std::unique_ptr<Graph> graph_;
};

}  // namespace tablut
