# Programs link with cuBLAS and with nvcc's objects, and share memory and streams
# with them.  Without a GPU they are only built.
. "$top_srcdir/testsuite/lib/script.sh"
test -x "$CUDA_DIR/bin/nvcc" && test -f "$CUDA_DIR/include/cublas_v2.h" || exit 77
# Each nvcc refuses the GCC versions that came after it.
"$CUDA_DIR/bin/nvcc" -E -x cu /dev/null > /dev/null || exit 77
cuda="-I$CUDA_DIR/include -L$CUDA_DIR/lib64 -Wl,-rpath,$CUDA_DIR/lib64"
cat > negate.cu <<'END'
__global__ void negate_kernel (int *values) { values[threadIdx.x] *= -1; }

extern "C" void
negate (int *values, cudaStream_t stream)
{
  negate_kernel<<<1, 1000, 0, stream>>> (values);
}
END
cat > mixed.c <<'END'
#include <assert.h>
#include <cuda_runtime_api.h>
#include <openacc.h>

void negate (int *values, cudaStream_t stream);

int
main (void)
{
  int values[1000], *memory;
  cudaStream_t stream;
  assert (cudaMalloc ((void **)&memory, sizeof values) == cudaSuccess);
  cudaStreamCreateWithFlags (&stream, cudaStreamNonBlocking);
  assert (acc_set_cuda_stream (2, stream) && acc_get_cuda_stream (2) == stream);
  acc_map_data (values, memory, sizeof values);
#pragma acc parallel loop
  for (int index = 0; index < 1000; index++)
    values[index] = index;
  negate (memory, stream);
#pragma acc parallel loop async(2)
  for (int index = 0; index < 1000; index++)
    values[index] += 3 * index;
#pragma acc update self(values) async(2)
  cudaStreamSynchronize (stream);
  assert (values[999] == 1998);
  acc_unmap_data (values);
  return cudaDeviceReset ();
}
END
"$CUDA_DIR/bin/nvcc" -c negate.cu
$CC $ACC -O2 mixed.c negate.o $cuda -lcudart -lstdc++ -o mixed
$CC $ACC -O2 "$top_srcdir/examples/cublas.c" $cuda -lcublas -lcudart -o cublas
case $DEVICES in
  *nvidia*) ./mixed; ./cublas ;;
esac

# SPDX-License-Identifier: GPL-3.0-or-later
