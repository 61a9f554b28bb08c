// cuBLASLt as on a GPU for which it has no kernel. The library asks it only for products far larger
// than the emulator can compute, and falls back to cuBLAS.
#include <cublasLt.h>

#define BASALT_ANSWER(status, function, ...) \
  cublasStatus_t function(__VA_ARGS__) { return CUBLAS_STATUS_##status; }

BASALT_ANSWER(SUCCESS, cublasLtMatmulDescInit_internal, cublasLtMatmulDesc_t, size_t,
              cublasComputeType_t, cudaDataType_t)
BASALT_ANSWER(SUCCESS, cublasLtMatmulDescSetAttribute, cublasLtMatmulDesc_t,
              cublasLtMatmulDescAttributes_t, const void*, size_t)
BASALT_ANSWER(SUCCESS, cublasLtMatrixLayoutInit_internal, cublasLtMatrixLayout_t, size_t,
              cudaDataType, uint64_t, uint64_t, int64_t)
BASALT_ANSWER(SUCCESS, cublasLtMatmulPreferenceInit_internal, cublasLtMatmulPreference_t, size_t)
BASALT_ANSWER(NOT_SUPPORTED, cublasLtMatmulAlgoGetHeuristic, cublasLtHandle_t, cublasLtMatmulDesc_t,
              cublasLtMatrixLayout_t, cublasLtMatrixLayout_t, cublasLtMatrixLayout_t,
              cublasLtMatrixLayout_t, cublasLtMatmulPreference_t, int,
              cublasLtMatmulHeuristicResult_t*, int*)
BASALT_ANSWER(NOT_SUPPORTED, cublasLtMatmulAlgoConfigSetAttribute, cublasLtMatmulAlgo_t*,
              cublasLtMatmulAlgoConfigAttributes_t, const void*, size_t)
BASALT_ANSWER(NOT_SUPPORTED, cublasLtMatmulAlgoCheck, cublasLtHandle_t, cublasLtMatmulDesc_t,
              cublasLtMatrixLayout_t, cublasLtMatrixLayout_t, cublasLtMatrixLayout_t,
              cublasLtMatrixLayout_t, const cublasLtMatmulAlgo_t*, cublasLtMatmulHeuristicResult_t*)
BASALT_ANSWER(NOT_SUPPORTED, cublasLtMatmul, cublasLtHandle_t, cublasLtMatmulDesc_t, const void*,
              const void*, cublasLtMatrixLayout_t, const void*, cublasLtMatrixLayout_t, const void*,
              const void*, cublasLtMatrixLayout_t, void*, cublasLtMatrixLayout_t,
              const cublasLtMatmulAlgo_t*, void*, size_t, cudaStream_t)
