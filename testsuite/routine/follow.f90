! Components that only routines follow need no clause.
! { dg-additional-sources support/cells.f90 }
! { dg-all-parallel }
program follow
  use cells
  implicit none
  integer, parameter :: n = 200
  type(cell), allocatable :: mine(:)
  real :: totals(n)
  integer :: i

  allocate(mine(n), stored(n))
  do i = 1, n
    allocate(mine(i)%flux(2, i), mine(i)%weight(i), stored(i)%flux(1, 1))
    mine(i)%flux = 1
    mine(i)%weight = 2
    stored(i)%flux = i
  end do
  call check(4)
  do i = 1, n
    mine(i)%weight = 5
  end do
  !$acc data copyin(mine, stored)
  call check(7)
  !$acc end data
contains
  subroutine check(factor)
    integer, intent(in) :: factor
    !$acc parallel loop
    do i = 1, n
      call weigh(mine(i))
    end do
    !$acc parallel loop
    do i = 1, n
      totals(i) = total(mine, i)
    end do
    if (any(totals /= [(factor * i, i = 1, n)])) error stop 1
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
