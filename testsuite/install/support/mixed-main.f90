! Shares data and routines with mixed-library.f90.
program main
  use field
  implicit none
  real(8) :: cells(100, 50)
  integer :: j
  cells = 2
  call set_weights(100)
  !$acc parallel loop gang copy(cells)
  do j = 1, 50
    call weigh(cells(:, j))
  end do
  if (sum(cells) /= 50 * 100 * 101) error stop 1
  deallocate(weights)
end program

! SPDX-License-Identifier: GPL-3.0-or-later
