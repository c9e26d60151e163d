! Calls that take device variables: in conditions, to allocate them, in place of
! C pointers, and as atomic updates.  Also the settings of a device.
! { dg-options "-fplugin-arg-accplug-cuda" }
! { dg-devices sim nvidia }

#define CHECK(CONDITION) if (.not. (CONDITION)) error stop __LINE__

program calls
  use cudafor
  use openacc
  implicit none
  integer, parameter :: n = 300
  real, device :: fixed(4, 3)
  real, device, allocatable :: a(:)
  real, device, pointer :: p(:)
  integer, device :: counts(8), slots(n)
  real :: host(12), mapped(n)
  integer :: i, old, status, seen(n)
  integer(cuda_count_kind) :: bytes
  integer(cuda_stream_kind) :: stream
  type(cudaDeviceProp) :: properties

  host = 3
  copy: if (cudaMemcpy(fixed, host, 12) /= cudaSuccess) then
    error stop 1
  end if copy
  CHECK(cudaMemset2D(fixed(2, 2), 4, 5., 2, 2) == 0)
  CHECK(sum(fixed) == 44 .and. fixed(3, 3) == 5 .and. fixed(4, 2) == 3)

  status = cudaMalloc(a, 2*n)
  CHECK(status == 0 .and. size(a) == 2*n)
  if (status /= 0) status = cudaFree(a)
  CHECK(allocated(a))
  call require(cudaFree(a))
  CHECK(.not. allocated(a))
  goto 10
  error stop 2
10 if (cudaMalloc(a, n) /= 0 .or. cudaMalloc(devptr=p, count=n) /= 0) then
    error stop 3
  end if
  a = 1
  p = a
  CHECK(sum(p) == n)
  CHECK(cudaFree(p) == 0)
  CHECK(.not. associated(p))

  mapped = 0
  call acc_map_data(mapped, a, sizeof(mapped))
  !$acc update self(mapped)
  call acc_unmap_data(mapped)
  CHECK(all(mapped == 1))
  call acc_memcpy_device(a(2), fixed(2, 2), 8)
  call acc_memcpy_from_device(host, a, 16)
  CHECK(all(host(:4) == [1, 5, 5, 1]))

  counts = [0, 0, 0, n, -1, 0, 0, -1]
  !$cuf kernel do
  do i = 1, n ! { dg-parallel .-1 }
    old = atomicAdd(counts(1), 1)
    slots(old + 1) = i
    old = i
    if (i > 100) old = atomicSub(counts(2), old - 100)
    old = atomicMax(counts(3), i)
    old = atomicMin(counts(4), i)
    old = atomicAnd(counts(5), 6)
    old = atomicOr(counts(6), i)
    old = atomicXor(counts(7), i)
    old = atomicExch(counts(8), 9)
  end do
  seen = slots
  CHECK(all([(count(seen == i) == 1, i = 1, n)]))
  CHECK(all(counts == [n, -20100, n, 1, 6, 511, n, 9]))

  ! Queues that share a stream keep its order.
  call require(cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking))
  call acc_set_cuda_stream(2, stream)
  call acc_set_cuda_stream(3, stream)
  CHECK(acc_get_cuda_stream(2) == stream)
  !$acc enter data create(mapped)
  !$acc parallel loop async(2) present(mapped)
  do i = 1, n
    mapped(i) = i
  end do
  !$acc update self(mapped) async(3)
  call require(cudaStreamSynchronize(stream))
  CHECK(mapped(n) == n)

  call require(cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking))
  call require(cudaforSetDefaultStream(stream))
  CHECK(cudaforGetDefaultStream() == stream)
  !$cuf kernel do <<<*, *, 0, cudaforGetDefaultStream()>>>
  do i = 1, n
    a(i) = -i
  end do
  CHECK(a(n) == -n)

  if (status == 0) call cudaProfilerStart
  call cudaProfilerStop()
  call require(cudaProfilerStart())
  call require(cudaDeviceSetLimit(cudaLimitStackSize, 4096))
  call require(cudaDeviceGetLimit(bytes, cudaLimitStackSize))
  CHECK(bytes >= 4096)
  bytes = -2_8**40
  call require(cudaDeviceGetAttribute(bytes, cudaDevAttrWarpSize, 0))
  CHECK(bytes == 32)
  call require(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1))
  CHECK(cudaDeviceCanAccessPeer(i, 0, 99) == cudaErrorInvalidDevice)
  call require(cudaGetDeviceProperties(properties, 0))
  CHECK(properties%regsPerMultiprocessor == 65536)
  call require(cudaProfilerStop())
contains
  subroutine require(status)
    integer :: status
    if (status /= cudaSuccess) error stop 4
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
