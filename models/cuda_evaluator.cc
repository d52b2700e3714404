#include "models/cuda_evaluator.h"

#include <ATen/Context.h>
#include <ATen/core/grad_mode.h>
#include <ATen/cuda/CUDAGraph.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>
#include <c10/core/Event.h>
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

/// What all the evaluators on one GPU share. Their graphs use the same library workspaces, so they
/// must run one after another.
struct Gpu {
  explicit Gpu(int index)
      : stream(c10::cuda::getStreamFromPool(/*isHighPriority=*/true,
                                            static_cast<c10::DeviceIndex>(index))),
        capture_stream(
            c10::cuda::getStreamFromPool(/*isHighPriority=*/false, stream.device_index())) {}

  static Gpu& of(Device device) {
    static std::mutex guard;
    static std::map<int, Gpu> gpus;
    const std::scoped_lock lock(guard);
    return gpus.try_emplace(device.index, device.index).first->second;
  }

  c10::cuda::CUDAStream stream;
  /// Freeing pinned memory records an event on `stream`, from any thread and at any time. That
  /// would spoil a capture there.
  c10::cuda::CUDAStream capture_stream;
  /// Held to queue work, and to make or destroy a graph.
  std::mutex mutex;
};

/// One forward pass as a graph, with the tensors that it reads and writes.
struct CapturedPass {
  CapturedPass(const Network& network, std::int64_t rows, const Gpu& gpu) {
    gpu.stream.synchronize();
    const c10::cuda::CUDAStreamGuard capturing(gpu.capture_stream);
    planes = at::zeros({rows, kSquareCount}, at::dtype(at::kShort).device(gpu.stream.device()));
    // cuDNN picks its algorithms, and cuBLAS allocates, on first use. Neither can be recorded.
    output = network.forward(planes, Network::Mode::kPlay);
    gpu.capture_stream.synchronize();
    // Thread-local capture lets the trainer go on using the GPU meanwhile.
    graph.capture_begin({0, 0}, cudaStreamCaptureModeThreadLocal);
    output = network.forward(planes, Network::Mode::kPlay);
    graph.capture_end();
  }

  at::Tensor planes;
  Network::Output output;
  at::cuda::CUDAGraph graph;
};

class CudaEvaluator final : public NetworkEvaluator {
 public:
  CudaEvaluator(const Variant& variant, const Weights& weights, Device device)
      : variant_(variant),
        gpu_(Gpu::of(device)),
        network_(fold_batch_norm(weights), device, at::kHalf) {}

  ~CudaEvaluator() override {
    const std::scoped_lock lock(gpu_.mutex);
    passes_.clear();
  }

  void evaluate(Batch batch) override { submit(batch).get(); }

  std::future<void> submit(Batch batch) override {
    if (batch.empty()) return std::async(std::launch::deferred, [] {});
    const at::NoGradGuard no_gradients;
    const c10::cuda::CUDAStreamGuard on_stream(gpu_.stream);
    const TensorBatch input(variant_, batch, /*pinned=*/true);
    const std::int64_t answer_count = std::ssize(batch) * kValueOutputs + input.slots.numel();
    at::Tensor answers = at::empty({answer_count}, at::dtype(at::kFloat).pinned_memory(true));
    c10::Event done(at::kCUDA);
    {
      const std::scoped_lock lock(gpu_.mutex);
      const std::int64_t rows = padded_size(batch.size());
      CapturedPass& pass = passes_.try_emplace(rows, network_, rows, gpu_).first->second;
      pass.planes.narrow(0, 0, std::ssize(batch)).copy_(input.planes, /*non_blocking=*/true);
      pass.graph.replay();
      answers.copy_(input.select_answers(pass.output), /*non_blocking=*/true);
      done.record(gpu_.stream);
    }
    return std::async(std::launch::deferred,
                      [batch, answers = std::move(answers), done = std::move(done)] {
                        done.synchronize();
                        deliver_answers(answers, batch);
                      });
  }

  void load(const Weights& weights) override {
    const Weights folded = fold_batch_norm(weights);
    const c10::cuda::CUDAStreamGuard on_stream(gpu_.stream);
    const std::scoped_lock lock(gpu_.mutex);
    network_.load(folded);
  }

 private:
  const Variant& variant_;
  Gpu& gpu_;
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
