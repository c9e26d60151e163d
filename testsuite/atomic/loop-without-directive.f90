! In a parallel construct, a loop with no directive keeps its atomics in order.
! { dg-all-parallel }
program main
  implicit none
  integer :: last(50), before(64, 50), i, j
  last = 0
  !$acc parallel loop
  do j = 1, 50
    do i = 1, 64
      !$acc atomic capture
      before(i, j) = last(j)
      last(j) = i
      !$acc end atomic
    end do
  end do
  if (any(before /= spread([(i, i = 0, 63)], 2, 50))) stop 1
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
