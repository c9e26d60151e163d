! A routine directive with no parallelism clause placed ahead of the procedure's
! use and implicit statements.
module precision_kinds
  implicit none
  integer, parameter :: long = selected_int_kind(15)
end module precision_kinds

module figurate
contains
  subroutine pyramid(k, balls)
    !$acc routine
    use precision_kinds, only: long
    implicit none
    integer, value :: k
    integer(long), intent(out) :: balls
    integer :: layer
    balls = 0
    do layer = 1, k
      balls = balls + layer * layer
    end do
  end subroutine pyramid
end module figurate

program main
  use precision_kinds
  use figurate
  implicit none
  integer(long) :: balls(200)
  integer :: k

  !$acc parallel loop copyout(balls)
  do k = 1, 200
    call pyramid(k, balls(k))
  end do
  do k = 1, 200
    if (balls(k) /= k * (k + 1) * (2 * k + 1) / 6) stop 1
  end do
end program main
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
