! A main program may hold more than the usual stack of 8 MB.
program main
  implicit none
  integer, parameter :: n = 1000
  real(8), target :: a(n, 1500)
  real(8) :: b(n, 1500), scratch(10000)
  real(8), pointer :: p(:, :)
  integer :: i, j
  !$acc declare create(b)
  a = 1
  p => a
  !$acc parallel loop private(scratch)
  do j = 1, 40
    scratch(1:n) = p(:, j) + j
    b(:, j) = scratch(n:1:-1)
  end do
  call add
  if (a(n, 40) /= 42 .or. a(1, 41) /= 1) error stop
contains
  subroutine add
    !$acc parallel loop collapse(2)
    do j = 1, 40
      do i = 1, n
        a(i, j) = a(i, j) + b(i, j)
      end do
    end do
  end subroutine
end program
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
