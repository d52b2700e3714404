#include <cuda_fp16.h>

#include "models/conv/cuda_kernel.h"

namespace tablut::gpu {
namespace {

// NOLINTNEXTLINE(modernize-avoid-c-arrays)
extern __shared__ __align__(128) std::uint32_t shared_words[];

struct CudaThread {
  TABLUT_DEVICE static int block() { return static_cast<int>(blockIdx.x); }
  TABLUT_DEVICE static int index() { return static_cast<int>(threadIdx.x); }
  TABLUT_DEVICE static void sync() { __syncthreads(); }
  TABLUT_DEVICE static std::uint32_t* words() { return shared_words; }
  TABLUT_DEVICE static float* floats() { return reinterpret_cast<float*>(shared_words); }

  TABLUT_DEVICE static std::uint32_t narrow(Pair pair) {
    const __half2_raw halves = __floats2half2_rn(pair.first, pair.second);
    return halves.x | std::uint32_t{halves.y} << 16;
  }

  TABLUT_DEVICE static Pair widen(std::uint32_t word) {
    return {__half2float(__ushort_as_half(word & 0xffff)),
            __half2float(__ushort_as_half(word >> 16))};
  }

  TABLUT_DEVICE static Fragment load(const Fragment* fragment) {
    const uint4 words = __ldg(reinterpret_cast<const uint4*>(fragment));
    return {{words.x, words.y, words.z, words.w}};
  }

  /// Each lane names the word at which one row of one quarter of the matrix begins.
  TABLUT_DEVICE Fragment load_matrix(int place) const {
    Fragment matrix;
    auto& [a, b, c, d] = matrix.words;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
                 : "r"(shared_address + 4 * place)
                 : "memory");
    return matrix;
  }

  TABLUT_DEVICE static void multiply(Sums& sums, const Fragments& squares,
                                     const Fragments& filters) {
    TABLUT_UNROLL
    for (std::size_t m = 0; m < kMatricesPerTile; ++m) {
      TABLUT_UNROLL
      for (std::size_t column = 0; column < kTile / 8; ++column) {
        const auto& a = squares[m].words;
        const std::uint32_t* b = &filters[column / 2].words[column % 2 * 2];
        Pair& upper = sums[2 * m][column];      // NOLINT(misc-const-correctness)
        Pair& lower = sums[2 * m + 1][column];  // NOLINT(misc-const-correctness)
#if __CUDA_ARCH__ >= 800
        asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3},"
            "{%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+f"(upper.first), "+f"(upper.second), "+f"(lower.first), "+f"(lower.second)
            : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else
        TABLUT_UNROLL
        for (std::size_t half = 0; half < 2; ++half) {
          asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3},"
              "{%4, %5}, {%6}, {%0, %1, %2, %3};"
              : "+f"(upper.first), "+f"(upper.second), "+f"(lower.first), "+f"(lower.second)
              : "r"(a[2 * half]), "r"(a[2 * half + 1]), "r"(b[half]));
        }
#endif
      }
    }
  }

  std::uint32_t shared_address;
};

__global__ void __launch_bounds__(kMostWarps* kWarpSize) run_network(const Job job) {
  // Through a shuffle, or the compiler would work the address out anew in the innermost loop.
  const auto address = static_cast<std::uint32_t>(__cvta_generic_to_shared(shared_words));
  ForwardPass<CudaThread>(job, {__shfl_sync(~0U, address, 0)}).run();
}

}  // namespace

const void* network_kernel() { return reinterpret_cast<const void*>(run_network); }

}  // namespace tablut::gpu
