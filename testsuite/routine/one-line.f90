! A callee's result counts, even on the line that tests or steps a loop.
! { dg-additional-sources support/cells.f90 } { dg-all-parallel }
program one_line
  use cells
  implicit none
  integer, parameter :: n = 100
  integer :: i, left, steps(n), wanted(n)
  real :: pressure, pressures(n)

  table = [(i, i = 1, n)]
  !$acc parallel loop private(pressure)
  do i = 1, n; call state(2., pressure, i)
    pressures(i) = pressure
  end do
  if (any(pressures /= table + 3)) error stop 1

  !$acc parallel loop private(left)
  do i = 1, n
    left = i; steps(i) = 0
    do
      call halve(left)
      steps(i) = steps(i) + 1; left = left + 1; if (left < 3) exit
    end do
  end do
  wanted = 1
  do i = 4, n
    wanted(i) = wanted(i / 2 + 1) + 1
  end do
  if (any(steps /= wanted)) error stop 2
end program

! SPDX-License-Identifier: GPL-3.0-or-later
