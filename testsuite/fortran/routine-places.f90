! A routine directive before, in and after its procedure, in an interface, and
! by name; and a loop directive in a pure procedure.
! { dg-additional-sources support/routines.f90 } { dg-all-parallel }
program main
  use fillers
  implicit none
  interface
    integer function twice(k)
      !$acc routine seq
      integer :: k
    end function twice
  end interface
  integer, external :: thrice
  !$acc routine(THRICE) seq
  integer :: a(50, 20), j
  !$acc parallel loop gang copyout(a)
  do j = 1, 20
    call fill(a(:, j), 50, twice(j) + thrice(j) + up_to(j))
  end do
  if (a(7, 4) /= 20 + 10 + 7) stop 1
contains
  pure integer function up_to(n) result(total)
    !$acc routine
    integer, intent(in) :: n
    integer :: k
    total = 0
    !$acc loop seq reduction(+:total)
    do k = 1, n
      total = total + k
    end do
  end function up_to
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
