/* Factors a 3 x 3 matrix that lies in device memory. It takes the same call as host memory, and its
 * columns need no padding. */
#include <basalt/basalt.h>
#include <cuda_runtime_api.h>
#include <math.h>
#include <stdio.h>

enum { n = 3, no_gpu = 77 };

int main(void) {
  double a[n * n] = {2, -1, 0, -1, 2, -1, 0, -1, 2};
  int64_t pivots[n]; /* always on the host */

  void* on_gpu = NULL;
  const cudaError_t status = cudaMalloc(&on_gpu, sizeof a);
  if (status != cudaSuccess) {
    fprintf(stderr, "this example needs a GPU: %s\n", cudaGetErrorString(status));
    return no_gpu;
  }
  cudaMemcpy(on_gpu, a, sizeof a, cudaMemcpyHostToDevice);
  if (basalt_dgetrf(n, n, on_gpu, n, pivots) != 0) {
    fprintf(stderr, "%s\n", basalt_last_error());
    return 1;
  }
  cudaMemcpy(a, on_gpu, sizeof a, cudaMemcpyDeviceToHost);
  cudaFree(on_gpu);

  int wrong = 0;
  for (int k = 1; k <= n; ++k) {
    const double entry = a[(k - 1) * (n + 1)];
    printf("U(%d, %d) = %.15g (exactly %d/%d)\n", k, k, entry, k + 1, k);
    wrong |= !(fabs(entry - (k + 1.0) / k) < 1e-15);
  }
  return wrong;
}
