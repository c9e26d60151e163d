! The cudafor module's calls, and "cuf kernel do" on its streams.
! { dg-options "-fplugin-arg-accplug-cuda" }

#define CHECK(CONDITION) if (.not. (CONDITION)) error stop __LINE__
#define OK(CALL) status = CALL; CHECK(status == cudaSuccess)

use cudafor
use nvtx
use openacc
implicit none
integer, parameter :: n = 40
type(cudaDeviceProp) :: properties
type(cudaEvent) :: start, finish
type(c_devptr) :: raw
integer(cuda_stream_kind) :: stream, other
integer, device, allocatable :: a(:, :)
integer, device, pointer :: b(:)
integer, allocatable, target :: host(:, :)
integer :: i, j, count, status, total, most, bits
real :: time

OK(cudaGetDeviceCount(count))
OK(cudaSetDevice(count - 1))
OK(cudaGetDevice(i))
OK(cudaGetDeviceProperties(properties, i))
CHECK(i == count - 1 .and. i == acc_get_device_num(acc_get_device_type()))
CHECK(properties%warpSize == 32 .and. properties%maxThreadsDim(3) == 64)
CHECK(properties%totalGlobalMem > 0 .and. len_trim(properties%name) > 0)
status = cudaSetDevice(-1)
CHECK(cudaGetErrorName(cudaGetLastError()) == 'cudaErrorInvalidDevice')
OK(cudaGetLastError())

call nvtxStartRange('streams')
allocate(a(n, n), host(n, n))
OK(cudaHostRegister(c_loc(host), sizeof(host), cudaHostRegisterMapped))
OK(cudaStreamCreate(stream))
OK(cudaStreamCreateWithFlags(other, cudaStreamNonBlocking))
OK(cudaEventCreate(start))
OK(cudaEventCreate(finish))
OK(cudaEventRecord(start, 0))
OK(cudaMemsetAsync(a, 3, n*n, stream))
!$cuf kernel do(2) <<<*, (16, 16), 0, stream>>>
do j = 1, n ! { dg-parallel .-1 }
  do i = 1, n
    a(i, j) = a(i, j)*i + j
  end do
end do
! The default stream waits for that one.
CHECK(a(2, 5) == 11)

total = 0; most = 0; bits = 0
!$CUF KERNEL DO (2) <<< *, *, stream = stream >>>
do j = 1, n ! { dg-parallel .-1 }
  do i = 1, n
    total = total + a(i, j)
    most = max(most, a(i, j))
    bits = ior(bits, a(i, j))
  end do
end do
CHECK(total == 2*n*n*(n + 1) .and. most == 4*n .and. bits == 255)

host = 0
OK(cudaMemsetAsync(a(1, 2), -7, 2, stream))
OK(cudaEventRecord(finish, stream))
OK(cudaStreamWaitEvent(other, finish, 0))
OK(cudaMemcpy2DAsync(host(2, 1), n, a(1, 2), n, 3, 2, cudaMemcpyDeviceToHost, other))
OK(cudaMemcpyAsync(host(1, n), a, 2_8, other))
OK(cudaStreamSynchronize(other))
OK(cudaStreamQuery(other))
CHECK(all(host(:5, 1) == [0, -7, -7, 11, 0]) .and. host(4, 2) == 12)
CHECK(all(host(:3, n) == [4, 7, 0]))
OK(cudaEventSynchronize(finish))
OK(cudaEventElapsedTime(time, start, finish))
CHECK(time > 0)

OK(cudaMalloc(raw, 4*n))
OK(cudaMemset(raw, 1, 4*n))
call c_f_pointer(raw, b, [n])
!$acc parallel loop async(3)
do i = 1, n
  b(i) = b(i) + i
end do
OK(cudaStreamSynchronize(acc_get_cuda_stream(3)))
OK(cudaMemcpy(c_loc(host), c_devloc(b(2)), 4))
CHECK(host(1, 1) == int(z'01010103'))
OK(cudaFree(raw))
OK(cudaHostUnregister(c_loc(host)))
OK(cudaStreamDestroy(stream))
OK(cudaStreamCreate(stream))
OK(cudaEventDestroy(start))
OK(cudaDeviceSynchronize())
call nvtxEndRange
OK(cudaDeviceReset())
end

! SPDX-License-Identifier: GPL-3.0-or-later
