#pragma once

#include <functional>
#include <memory>

#include "models/interface/device.h"
#include "models/interface/launch.h"

namespace tablut {

/// LibTorch work that is the same each time, on tensors that stay where they are, so that it can be
/// recorded as a CUDA graph.
class RepeatedWork {
 public:
  /// Call first, on the thread that will do the work. On a GPU, all that thread's LibTorch work
  /// then goes ahead of self-play's batches.
  static void prepare(Device device);

  /// A graph is for a GPU only.
  RepeatedWork(Launch launch, std::function<void()> work);
  RepeatedWork(RepeatedWork&&) noexcept;
  RepeatedWork& operator=(RepeatedWork&&) noexcept;
  ~RepeatedWork();

  /// With a graph, it returns when the run before this one has ended. If recording fails, it
  /// throws, and leaves the thread fit for eager work.
  void run();

 private:
  struct Graph;

  std::function<void()> work_;
  std::unique_ptr<Graph> graph_;
};

}  // namespace tablut
