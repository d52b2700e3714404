#include "models/torch/repeated_work.h"

#include <exception>
#include <utility>

#ifdef TABLUT_CUDA
#include <ATen/Context.h>
#include <ATen/cuda/CUDAGraph.h>
#include <c10/core/Event.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/cuda/CUDAStream.h>
#endif

namespace tablut {

#ifdef TABLUT_CUDA

namespace {

/// Returns what `work` throws, or nothing.
template <typename Work>
std::exception_ptr failure_of(const Work& work) {
  try {
    work();
  } catch (...) {
    return std::current_exception();
  }
  return nullptr;
}

}  // namespace

struct RepeatedWork::Graph {
  void record(const std::function<void()>& work) {
    // The pool of a graph that is gone stays reserved, and no later graph can use it.
    c10::cuda::CUDACachingAllocator::emptyCache();
    const auto pool = at::cuda::graph_pool_handle();
    // Thread-local capture lets self-play go on using the GPU meanwhile.
    graph.capture_begin(pool, cudaStreamCaptureModeThreadLocal);
    const std::exception_ptr in_work = failure_of(work);
    // A stream runs nothing until its capture is ended, even one that has failed.
    const std::exception_ptr at_end = failure_of([&] { graph.capture_end(); });
    if (!in_work && !at_end) return;
    if (at_end) {
      // LibTorch 2.10 leaves its allocator recording. Later ones do not, and then this throws.
      failure_of([&] {
        c10::cuda::CUDACachingAllocator::endAllocateToPool(c10::cuda::current_device(), pool);
      });
    }
    // Otherwise the next launch would be blamed for it.
    cudaGetLastError();
    std::rethrow_exception(in_work ? in_work : at_end);
  }

  void run(const std::function<void()>& work) {
    if (runs == kStepsBeforeGraph) record(work);
    if (runs++ < kStepsBeforeGraph) {
      work();
    } else {
      graph.replay();
    }
    last_run.synchronize();
    last_run.record(c10::cuda::getCurrentCUDAStream());
  }

  at::cuda::CUDAGraph graph;
  c10::Event last_run{at::kCUDA};
  std::int64_t runs = 0;
};

void RepeatedWork::prepare(Device device) {
  if (!device.cuda) return;
  at::globalContext().lazyInitDevice(at::kCUDA);
  c10::cuda::set_device(static_cast<c10::DeviceIndex>(device.index));
  if (c10::cuda::getCurrentCUDAStream() == c10::cuda::getDefaultCUDAStream())
    c10::cuda::setCurrentCUDAStream(c10::cuda::getStreamFromPool(/*isHighPriority=*/true));
}

void RepeatedWork::run() { graph_ ? graph_->run(work_) : work_(); }

#else

struct RepeatedWork::Graph {};

void RepeatedWork::prepare(Device /*device*/) {}

void RepeatedWork::run() { work_(); }

#endif

RepeatedWork::RepeatedWork(Launch launch, std::function<void()> work)
    : work_(std::move(work)),
      graph_(launch == Launch::kGraph ? std::make_unique<Graph>() : nullptr) {}
RepeatedWork::RepeatedWork(RepeatedWork&&) noexcept = default;
RepeatedWork& RepeatedWork::operator=(RepeatedWork&&) noexcept = default;
RepeatedWork::~RepeatedWork() = default;

}  // namespace tablut
