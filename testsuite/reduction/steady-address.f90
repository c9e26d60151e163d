! An element that a loop reduces, at an address that passes through the loop.
! { dg-options "-O0" }
module m
  type record
    real :: x
    real, allocatable :: u(:)
  end type
contains
  subroutine take (at, from)
    integer, intent(in) :: at
    type(record) :: from
    from%x = from%x - at
  end subroutine
end module

program main
  use m
  type(record), allocatable :: total
  real :: a(4)
  integer :: i, j, n
  allocate (total)
  allocate (total%u(2))
  total%x = 0
  a = 0
  n = 100 + command_argument_count ()
  !$acc kernels ! { dg-parallel }
  do i = 0, n - 1
    do j = 0, 3
      call take (4 * i + j, total)
      total = total
    end do
  end do
  !$acc end kernels
  if (total%x /= -79800) stop 1
  !$acc kernels ! { dg-parallel }
  do i = 1, 400
    j = i + 2
    a(j - i) = a(j - i) + i
  end do
  !$acc end kernels
  if (any (a /= [0, 80200, 0, 0])) stop 2
end program

! SPDX-License-Identifier: GPL-3.0-or-later
