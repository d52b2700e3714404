#include "models/cuda_evaluator.h"

#include <ATen/Context.h>
#include <ATen/core/grad_mode.h>
#include <ATen/cuda/CUDAEvent.h>
#include <ATen/cuda/CUDAGraph.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/cuda/CUDAGuard.h>

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <utility>

#include "models/network.h"
#include "models/tensor_batch.h"

namespace tablut {
namespace {

/// A graph has a fixed batch size. Four sizes to each doubling waste at most a fifth of a batch.
std::int64_t padded_size(std::size_t size) {
  const std::size_t grain = std::max<std::size_t>(16, std::bit_floor(size) / 4);
  return static_cast<std::int64_t>((size + grain - 1) / grain * grain);
}

/// One forward pass, recorded on the current stream, with the tensors that it reads and writes.
struct CapturedPass {
  CapturedPass(const Network& network, std::int64_t rows, const c10::cuda::CUDAStream& stream)
      : planes(at::zeros({rows, kSquareCount}, at::dtype(at::kShort).device(stream.device()))) {
    // cuDNN picks its algorithms, and cuBLAS allocates, on first use. Neither can be recorded.
    output = network.forward(planes, Network::Mode::kPlay);
    stream.synchronize();
    // Thread-local capture lets the trainer go on using the GPU meanwhile.
    graph.capture_begin({0, 0}, cudaStreamCaptureModeThreadLocal);
    output = network.forward(planes, Network::Mode::kPlay);
    graph.capture_end();
  }

  at::Tensor planes;
  Network::Output output;
  at::cuda::CUDAGraph graph;
};

/// All threads queue their work on one stream, so that a graph's tensors need no other guard.
class CudaEvaluator final : public NetworkEvaluator {
 public:
  CudaEvaluator(const Variant& variant, const Weights& weights, Device device)
      : variant_(variant),
        stream_(c10::cuda::getStreamFromPool(/*isHighPriority=*/true,
                                             static_cast<c10::DeviceIndex>(device.index))),
        network_(fold_batch_norm(weights), device, at::kHalf) {}

  void evaluate(Batch batch) override { submit(batch).get(); }

  std::future<void> submit(Batch batch) override {
    if (batch.empty()) return std::async(std::launch::deferred, [] {});
    const at::NoGradGuard no_gradients;
    const c10::cuda::CUDAStreamGuard on_stream(stream_);
    const TensorBatch input(variant_, batch, /*pinned=*/true);
    const std::int64_t answer_count = std::ssize(batch) * kValueOutputs + input.slots.numel();
    at::Tensor answers = at::empty({answer_count}, at::dtype(at::kFloat).pinned_memory(true));
    // A blocking event lets a waiting thread sleep, and leaves its core to the searching ones.
    at::cuda::CUDAEvent done(cudaEventDisableTiming | cudaEventBlockingSync);
    {
      const std::scoped_lock lock(mutex_);
      const std::int64_t rows = padded_size(batch.size());
      CapturedPass& pass = passes_.try_emplace(rows, network_, rows, stream_).first->second;
      pass.planes.narrow(0, 0, std::ssize(batch)).copy_(input.planes, /*non_blocking=*/true);
      pass.graph.replay();
      answers.copy_(input.select_answers(pass.output), /*non_blocking=*/true);
      done.record(stream_);
    }
    return std::async(std::launch::deferred,
                      [batch, answers = std::move(answers), done = std::move(done)] {
                        done.synchronize();
                        deliver_answers(answers, batch);
                      });
  }

  void load(const Weights& weights) override {
    const Weights folded = fold_batch_norm(weights);
    const c10::cuda::CUDAStreamGuard on_stream(stream_);
    const std::scoped_lock lock(mutex_);
    network_.load(folded);
  }

 private:
  const Variant& variant_;
  c10::cuda::CUDAStream stream_;
  std::mutex mutex_;
  Network network_;
  std::map<std::int64_t, CapturedPass> passes_;
};

}  // namespace

int cuda_device_count() { return c10::cuda::device_count(); }

std::unique_ptr<NetworkEvaluator> make_cuda_evaluator(const Variant& variant,
                                                      const Weights& weights, Device device) {
  at::globalContext().lazyInitDevice(at::kCUDA);
  return std::make_unique<CudaEvaluator>(variant, weights, device);
}

}  // namespace tablut
