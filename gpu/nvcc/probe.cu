/* An nvcc that compiles this has the headers and the host compiler that the kernels need. */

#include <algorithm>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_reduce.cuh>
#include <cublasLt.h>
#include <cuda/atomic>
#include <cuda_fp16.h>

static_assert (CUDART_VERSION >= 12000, "CUDA 12 or later is needed");
