! A whole array is the reduction variable of both a gang loop and the worker loop
! inside it; its starting values must be kept.
program main
  implicit none
  integer, parameter :: bins = 6, nx = 70, ny = 45
  integer :: shade(nx, ny), tally(bins), want(bins), i, j

  tally = 5
  want = 5
  do j = 1, ny
    do i = 1, nx
      shade(i, j) = mod(i * i + 3 * j, bins) + 1
      want(shade(i, j)) = want(shade(i, j)) + j
    end do
  end do

  !$acc parallel loop gang reduction(+:tally) copyin(shade)
  do j = 1, ny
    !$acc loop worker reduction(+:tally)
    do i = 1, nx
      tally(shade(i, j)) = tally(shade(i, j)) + j
    end do
  end do

  if (any(tally /= want)) stop 1
end program main
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
