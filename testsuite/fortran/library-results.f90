! An allocatable of the right shape keeps its memory where the library makes the
! result, in a construct or in a procedure that it calls.
! { dg-options "-w" }
module fields
  implicit none
  real(8), allocatable :: u(:), w(:)
  !$acc declare create(u, w)
contains
  subroutine difference(shift)
    integer :: shift
    w = cshift(u, shift, 1) - u
  end subroutine
end module

program library_results
  use fields
  implicit none
  type point
    real(8) :: x
    integer :: tag
  end type
  type(point), allocatable :: p(:), q(:)
  integer, allocatable :: a(:, :), b(:, :)
  integer :: edge(4), i
  allocate(u(100), w(100), p(50), q(0:49), a(4, 3), b(4, 3))
  u = [(i*i, i = 1, 100)]
  p = [(point(i, -i), i = 1, 50)]
  b = reshape([(i, i = 1, 12)], [4, 3])
  edge = [21, 22, 23, 24]
  !$acc update device(u)
  !$acc kernels
  call difference(1)
  q = cshift(p, 5)
  a = eoshift(b, 1, edge, 2)
  !$acc end kernels
  !$acc update self(w)
  if (w(3) /= 7 .or. w(100) /= -9999) stop 1
  if (q(0)%tag /= -6 .or. q(49)%x /= 5) stop 2
  if (any(a(:, 3) /= edge) .or. any(a(:, 1) /= b(:, 2))) stop 3
end program

! SPDX-License-Identifier: GPL-3.0-or-later
