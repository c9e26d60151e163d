! NVIDIA's libraries work on our data and streams.
! { dg-options "-fplugin-arg-accplug-cuda" } { dg-devices nvidia }

#define CHECK(CONDITION) if (.not. (CONDITION)) error stop __LINE__
#define OK(CALL) status = CALL; CHECK(status == 0)

program libraries
  implicit none
  integer :: status
  call blas
  call solver
  call transform
  call random
  call sparse
contains
  subroutine blas
    use cublas
    real(8), device :: a(2, 2), c(2, 2), dot
    real(8) :: b(2, 2)
    complex(8), device :: z(2)
    a = reshape([1, 2, 3, 4], [2, 2])
    b = reshape([0, 1, 1, 0], [2, 2])
    !$acc data copyin(b)
    !$acc host_data use_device(b)
    call dgemm('Transposed', 'n', 2, 2, 2, 2d0, a, 2, b, 2, 0d0, c, 2)
    !$acc end host_data
    !$acc end data
    CHECK(all(c == reshape([4, 8, 2, 6], [2, 2])))
    OK(cublasDdot_v2(cublasGetHandle(), 4, a, 1, a, 1, dot))
    status = cublasIdamax(4, c, 1)
    CHECK(dot == 30 .and. status == 2)
    z = (1, 2)
    b(1, 1) = real(cublasZdotc(2, z, 1, z, 1))
    CHECK(b(1, 1) == 10)
  end subroutine

  subroutine solver
    use cusolverDn
    type(cusolverDnHandle) :: handle
    real(8), device :: a(2, 2), values(2)
    real(8), device, allocatable :: work(:)
    integer, device :: info
    integer :: length
    a = reshape([2, 1, 1, 2], [2, 2])
    OK(cusolverDnCreate(handle))
    OK(cusolverDnDsyevd_bufferSize(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_UPPER, 2, a, 2, values, length))
    allocate(work(length))
    OK(cusolverDnDsyevd(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_UPPER, 2, a, 2, values, work, length, info))
    CHECK(info == 0 .and. all(abs(values - [1, 3]) < 1d-12))
    OK(cusolverDnDestroy(handle))
  end subroutine

  subroutine transform
    use cudafor
    use cufft
    complex(8), device, allocatable :: z(:)
    integer(cuda_stream_kind) :: stream
    integer :: plan, i
    allocate(z(64))
    OK(cudaStreamCreate(stream))
    OK(cufftPlanMany(plan, 1, [64], null(), 1, 64, null(), 1, 64, CUFFT_Z2Z, 1))
    OK(cufftSetStream(plan, stream))
    !$cuf kernel do <<<*, *, 0, stream>>>
    do i = 1, 64
      z(i) = (-1)**i
    end do
    OK(cufftExecZ2Z(plan, z(1), z(1), CUFFT_FORWARD))
    CHECK(abs(z(33) + 64) + abs(z(1)) < 1d-12)
  end subroutine

  subroutine random
    use curand
    type(curandGenerator) :: generator
    real(8), device :: x(10000)
    OK(curandCreateGenerator(generator, CURAND_RNG_PSEUDO_XORWOW))
    OK(curandSetPseudoRandomGeneratorSeed(generator, 7))
    OK(curandGenerate(generator, x, size(x)))
    CHECK(abs(sum(x)/size(x) - 0.5) < 0.02)
    OK(curandGenerateNormalDouble(generator, x, size(x), 3., 1))
    CHECK(abs(sum(x)/size(x) - 3) < 0.05)
  end subroutine

  subroutine sparse
    use cusparse
    type(cusparseHandle) :: handle
    type(cusparseSpMatDescr) :: matrix
    type(cusparseDnVecDescr) :: from, to
    integer, device :: rows(3), columns(3), work(1000)
    real(8), device :: values(3), x(2), y(2)
    integer(8) :: bytes
    rows = [1, 3, 4]; columns = [1, 2, 2]; values = [1, 2, 3]; x = [1, 10]; y = 0
    OK(cusparseCreate(handle))
    OK(cusparseCreateCsr(matrix, 2, 2, 3, rows, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ONE, CUDA_R_64F))
    OK(cusparseCreateDnVec(from, 2, x, CUDA_R_64F))
    OK(cusparseCreateDnVec(to, 2, y, CUDA_R_64F))
    OK(cusparseSpMV_bufferSize(handle, 0, 1d0, matrix, from, 0d0, to, CUDA_R_64F, 0, bytes))
    CHECK(bytes <= 4000)
    OK(cusparseSpMV(handle, 0, 1d0, matrix, from, 0d0, to, CUDA_R_64F, 0, work))
    CHECK(all(y == [21, 30]))
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
