! A loop that calls another file's subroutine runs in parallel only where that
! keeps to its arguments.
! { dg-additional-sources ../routine/support/cells.f90 }
program loops
  use cells
  implicit none
  integer, parameter :: n = 500
  real :: density(n), pressure(n)
  integer :: i

  table = [(i, i = 1, n)]
  density = 2
  ! { dg-parallel .+1 }
  !$acc kernels
  do i = 1, n
    call state(density(i), pressure(i), i)
  end do
  !$acc end kernels
  if (any(pressure /= table + 3)) error stop 1

  ! { dg-sequential .+1 }
  !$acc kernels
  do i = 1, n
    call ticket(pressure(i))
  end do
  !$acc end kernels
  if (any(pressure /= table)) error stop 2

  ! { dg-sequential .+1 }
  !$acc kernels
  do i = 2, n
    call state(density(i), pressure(i), i - 1)
    table(i) = pressure(i)
  end do
  !$acc end kernels
  if (any(table /= [(3 * i - 2, i = 1, n)])) error stop 3
end program

! SPDX-License-Identifier: GPL-3.0-or-later
