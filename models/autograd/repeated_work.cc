#include "models/autograd/repeated_work.h"

#include <utility>

#ifdef TABLUT_CUDA
#include <ATen/Context.h>
#include <ATen/cuda/CUDAGraph.h>
#include <c10/core/Event.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/cuda/CUDAStream.h>
#endif

namespace tablut {

#ifdef TABLUT_CUDA

struct RepeatedWork::Graph {
  void run(const std::function<void()>& work) {
    // cuDNN picks its algorithms, and cuBLAS allocates, on first use. Neither can be recorded.
    constexpr int kPlainRuns = 2;
    if (runs == kPlainRuns) {
      // Thread-local capture lets self-play go on using the GPU meanwhile.
      graph.capture_begin({0, 0}, cudaStreamCaptureModeThreadLocal);
      work();
      graph.capture_end();
    }
    if (runs++ < kPlainRuns) {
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

RepeatedWork::RepeatedWork(bool on_gpu, std::function<void()> work)
    : work_(std::move(work)), graph_(on_gpu ? std::make_unique<Graph>() : nullptr) {}
RepeatedWork::RepeatedWork(RepeatedWork&&) noexcept = default;
RepeatedWork& RepeatedWork::operator=(RepeatedWork&&) noexcept = default;
RepeatedWork::~RepeatedWork() = default;

}  // namespace tablut
