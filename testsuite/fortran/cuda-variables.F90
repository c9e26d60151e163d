! Device and pinned variables: allocation, assignment, and use in constructs.
! On sim the host faults if it touches a device variable itself.
! { dg-options "-fplugin-arg-accplug-cuda" }
! { dg-additional-sources support/cuda-module.f90 }

#define CHECK(CONDITION) if (.not. (CONDITION)) error stop __LINE__

program variables
  !@cuf use cudafor
  use cuda_module, only: field, table, mesh => grid, where_is, only_device, &
    place => where_is, host_copy, release
  implicit none
  integer, parameter :: n = 300
  real(8), device, allocatable :: a(:), b(:, :), empty(:)
  real(8), device :: fixed(n), total
  real(8), allocatable :: c(:), d(:, :), host(:), pinned(:)
  attributes(device) :: c
  real(8), device, pointer :: part(:)
  attributes(pinned) pinned
  real(4) :: narrow(n)
  type(mesh), target :: g
  integer :: i, try, status
  integer(int_ptr_kind()) :: before, after, all_bytes
  logical :: is_pinned
  logical, external :: gets_memory
#ifndef _CUDA
  error stop 1
#endif

  host = [(i, i = 1, n)]
  allocate(a(n), b(0:4, 6), empty(0), stat=status)
  CHECK(status == 0)
  a = host; b = 0; empty = 1
  b(1, :) = 7
  b(2:4:2, 2:3) = reshape([1., 2., 3., 4.], [2, 2])
  d = b
  CHECK(all(lbound(d) == [0, 1]) .and. sum(d) == 52 .and. d(4, 3) == 4)
  a(2:n) = a(1:n - 1)
  narrow = a(n:1:-1)
  CHECK(narrow(1) == n - 1 .and. narrow(n - 1) == 1 .and. narrow(n) == 1)
  if (a(3) == 2) a(3) = a(3) + 1.5d0*a(int(b(1, 1)))
  CHECK(a(3) == 11 .and. maxval(a(:4)) == 11 .and. size(a) == n)
  do 10 i = 1, int(b(1, 2))
10  c = host(:i)*2
  c = c(2:)
  CHECK(size(c) == 6 .and. c(6) == 14)

  fixed = host
  total = 0
  !$acc parallel loop default(present)
  do i = 1, n ! { dg-parallel .-1 }
    a(i) = fixed(i) + table(2)
  end do
  !$cuf kernel do
  do i = 1, n ! { dg-parallel .-1 }
    total = total + a(i)
  end do
  CHECK(total == n*(n + 1)/2 + 20*n)
  call double_it(fixed)
  call double_it(a)
  CHECK(fixed(5) == 10 .and. a(5) == 50)

  allocate(field, source=host)
  allocate(g%cells, source=field)
  part => g%cells(11:20)
  part = -1
  associate(cells => g%cells)
    cells(1) = cells(11)
  end associate
  !$cuf kernel do <<<*, *>>>
  do i = 1, n
    g%cells(i) = g%cells(i)*field(i)
  end do
  host_copy = g%cells
  CHECK(all(host_copy([1, 2, 12]) == [-1, 4, -12]))

  allocate(pinned(n), pinned=is_pinned)
  pinned = field
  pinned = [pinned, 0d0]
  CHECK(is_pinned .and. pinned(n) == n)
  deallocate(pinned, g%cells)

  CHECK(where_is(host, host) == 0 .and. place(a, host) == 1)
  CHECK(where_is(to=fixed, from=host) == 2 .and. where_is(a(:2), field) == 3)
  !$acc data create(host)
  !$acc host_data use_device(host)
  CHECK(where_is(host, a) == 3 .and. where_is(d(:, 1), host(2:)) == 2)
  !$acc end host_data
  !$acc end data
  call only_device(c, 5)
  CHECK(size(c) == 5 .and. all(c == 5))

  call release(d)
  CHECK(gets_memory() .and. .not. allocated(d))
  ! Other processes change the free memory at times; a leak does so each time.
  do try = 1, 200
    status = cudaMemGetInfo(before, all_bytes)
    do i = 1, 3
      call scratch(100000)
    end do
    status = cudaMemGetInfo(after, all_bytes)
    if (on_cpu() .or. abs(before - after) < 800000) exit
  end do
  CHECK(try <= 200)
contains
  logical function on_cpu()
    use openacc
    on_cpu = acc_get_property(0, acc_device_current, &
      acc_property_shared_memory_support) /= 0
  end function

  subroutine double_it(x)
    real(8), device :: x(n)
    !$acc kernels
    x = 2*x
    !$acc end kernels
  end subroutine

  subroutine scratch(length)
    integer :: length
    type(mesh) :: own
    real(8), device, allocatable :: kept(:)
    real(8), device :: automatic(length)
    allocate(own%cells(length), kept(length))
    kept = 3
    automatic = kept
    own%cells = automatic
    CHECK(own%cells(length) == 3)
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
