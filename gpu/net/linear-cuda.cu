#include "config.h"

#include "gpu/net/linear-cuda.cuh"

#include <array>
#include <cublasLt.h>
#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <map>

#include "gpu/core/cuda.cuh"

#define LIBRARY_NAME "libcublasLt.so." G_STRINGIFY (CUBLAS_VER_MAJOR)

constexpr size_t WORKSPACE_BYTES = 4 << 20;

namespace
{

const char *
library_name ()
{
  const char *chosen = g_getenv ("SEEDCUT_CUBLAS");

  return chosen != nullptr && *chosen != '\0' ? chosen : LIBRARY_NAME;
}

/* NVIDIA's own installer does not tell the loader where it puts the library. */
void *
open_module ()
{
  void *module = dlopen (library_name (), RTLD_LAZY);

  return module == nullptr && g_str_equal (library_name (), LIBRARY_NAME)
             ? dlopen ("/usr/local/cuda/lib64/" LIBRARY_NAME, RTLD_LAZY)
             : module;
}

struct Functions
{
  void *module = open_module ();
  bool complete = module != nullptr;

  void *
  find (const char *name)
  {
    void *function = complete ? dlsym (module, name) : nullptr;

    complete = function != nullptr;
    return function;
  }

#define FUNCTION(name) decltype (&cublasLt##name) name = (decltype (name)) find ("cublasLt" #name)
  FUNCTION (Create);
  FUNCTION (Destroy);
  FUNCTION (GetStatusString);
  FUNCTION (Matmul);
  FUNCTION (MatmulAlgoGetHeuristic);
  FUNCTION (MatmulDescInit_internal);
  FUNCTION (MatmulDescSetAttribute);
  FUNCTION (MatmulPreferenceInit_internal);
  FUNCTION (MatmulPreferenceSetAttribute);
  FUNCTION (MatrixLayoutInit_internal);
#undef FUNCTION
};

/* How to multiply matrices of one shape. cuBLAS is column-major, so it sees to' = weight from'. */
struct Plan
{
  cublasLtMatmulDescOpaque_t product;
  cublasLtMatrixLayoutOpaque_t weight, from, addend, to;
  cublasLtMatmulHeuristicResult_t choice;
};

struct Library
{
  cublasLtHandle_t handle;
  ScBuffer *workspace;
  std::map<std::array<int, 8>, Plan> plans;
};

} // namespace

static const Functions &
lt ()
{
  static const Functions functions;

  return functions;
}

static bool
check (ScDevice *device, cublasStatus_t status)
{
  if (status != CUBLAS_STATUS_SUCCESS)
    sc_device_fail (device,
                    status == CUBLAS_STATUS_ALLOC_FAILED ? SC_DEVICE_ERROR_NO_MEMORY
                                                         : SC_DEVICE_ERROR_FAILED,
                    _ ("CUDA error in %s: %s"), "cuBLAS", lt ().GetStatusString (status));
  return !sc_device_failed (device);
}

gboolean
sc_cublas_is_usable (GError **why_not)
{
  if (!lt ().complete)
    g_set_error (why_not, SC_DEVICE_ERROR, SC_DEVICE_ERROR_UNAVAILABLE,
                 _ ("The model runs on the CPU, because NVIDIA’s cuBLAS (%s) is not installed"),
                 library_name ());
  return lt ().complete;
}

void *
sc_cublas_open (ScDevice *device)
{
  auto library = new Library ();

  library->workspace = sc_buffer_new (device, WORKSPACE_BYTES, 1, 1, SC_ELEMENT (guint8));
  sc_cuda_make_current (device);
  if (!sc_device_failed (device))
    check (device, lt ().Create (&library->handle));
  return library;
}

void
sc_cublas_close (void *data)
{
  auto library = (Library *) data;

  if (library->handle != nullptr)
    lt ().Destroy (library->handle);
  sc_buffer_unref (library->workspace);
  delete library;
}

static cublasLtEpilogue_t
epilogue_of (const ScLinearJob *job)
{
  bool biased = job->layer.bias.data != nullptr;

  if (job->activation == SC_ACTIVATION_GELU)
    return biased ? CUBLASLT_EPILOGUE_GELU_BIAS : CUBLASLT_EPILOGUE_GELU;
  if (job->activation == SC_ACTIVATION_RELU)
    return biased ? CUBLASLT_EPILOGUE_RELU_BIAS : CUBLASLT_EPILOGUE_RELU;
  return biased ? CUBLASLT_EPILOGUE_BIAS : CUBLASLT_EPILOGUE_DEFAULT;
}

static const ScMatrix &
addend_of (const ScLinearJob *job)
{
  return job->addend.data != nullptr ? job->addend : job->to;
}

template <typename Value>
static void
set (ScDevice *device, Plan *plan, cublasLtMatmulDescAttributes_t attribute, Value value)
{
  check (device, lt ().MatmulDescSetAttribute (&plan->product, attribute, &value, sizeof value));
}

static void
make_plan (ScDevice *device, const Library *library, const ScLinearJob *job, Plan *plan)
{
  cublasLtMatmulPreferenceOpaque_t wishes;
  int found = 0;

  auto describe = [&] (cublasLtMatrixLayoutOpaque_t &layout, const ScMatrix &matrix) {
    check (device, lt ().MatrixLayoutInit_internal (&layout, sizeof layout, CUDA_R_16F,
                                                    matrix.columns, matrix.rows, matrix.stride));
  };
  auto wish = [&] (cublasLtMatmulPreferenceAttributes_t attribute, auto value) {
    check (device, lt ().MatmulPreferenceSetAttribute (&wishes, attribute, &value, sizeof value));
  };

  describe (plan->weight, job->layer.weight);
  describe (plan->from, job->from);
  describe (plan->addend, addend_of (job));
  describe (plan->to, job->to);
  check (device, lt ().MatmulDescInit_internal (&plan->product, sizeof plan->product,
                                                CUBLAS_COMPUTE_32F, CUDA_R_32F));
  set (device, plan, CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
  set (device, plan, CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue_of (job));
  set (device, plan, CUBLASLT_MATMUL_DESC_BIAS_POINTER, job->layer.bias.data);

  check (device, lt ().MatmulPreferenceInit_internal (&wishes, sizeof wishes));
  wish (CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, (uint64_t) WORKSPACE_BYTES);
  /* Partial sums stay floats. */
  wish (CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK,
        (uint32_t) CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE);
  for (auto operand :
       { CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
         CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES })
    wish (operand, (uint32_t) (SC_NET_ALIGNMENT * sizeof (__half)));

  check (device, lt ().MatmulAlgoGetHeuristic (library->handle, &plan->product, &plan->weight,
                                               &plan->from, &plan->addend, &plan->to, &wishes, 1,
                                               &plan->choice, &found));
  check (device, found > 0 ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED);
}

void
sc_cublas_linear (ScDevice *device, void *data, const ScLinearJob *job)
{
  if (sc_device_failed (device))
    return;

  auto library = (Library *) data;
  cudaStream_t stream = sc_cuda_stream (device);
  const float one = 1.0f, addend_share = job->addend.data != nullptr ? 1.0f : 0.0f;
  auto [entry, is_new] = library->plans.try_emplace (
      { job->to.rows, job->to.columns, job->from.columns, job->to.stride, job->from.stride,
        job->layer.weight.stride, addend_of (job).stride, epilogue_of (job) });
  Plan *plan = &entry->second;

  if (is_new)
    make_plan (device, library, job, plan);
  set (device, plan, CUBLASLT_MATMUL_DESC_BIAS_POINTER, job->layer.bias.data);
  if (!sc_device_failed (device))
    check (device,
           lt ().Matmul (library->handle, &plan->product, &one, job->layer.weight.data,
                         &plan->weight, job->from.data, &plan->from, &addend_share,
                         addend_of (job).data, &plan->addend, job->to.data, &plan->to,
                         &plan->choice.algo, library->workspace->data, WORKSPACE_BYTES, stream));
}
