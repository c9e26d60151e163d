! Assignments between overlapping sections run in parallel under kernels.
! { dg-all-parallel }
program main
  implicit none
  type holder
    real(8), allocatable :: grid(:, :)
  end type holder
  integer :: line(500), k, n
  type(holder) :: box
  n = 500
  line = [(k, k = 1, n)]
  box%grid = reshape([(k, k = 1, 6000)], [100, 60])
  !$acc kernels
  line(2:n) = line(1:n - 1)
  line(:n - 2) = 2 * line(3:) + line(:n - 2)
  box%grid(:, 2:) = box%grid(:, :59) + 0.5
  !$acc end kernels
  if (any(line(2:n - 2) /= [(3 * k + 1, k = 2, n - 2)])) stop 1
  if (box%grid(7, 1) /= 7 .or. box%grid(7, 60) /= 5807.5) stop 2
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
