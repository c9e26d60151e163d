! minloc and maxloc, with dim and mask, applied to strided array sections inside
! a parallel loop.
program main
  implicit none
  integer, parameter :: sites = 90, hours = 24
  real :: reading(sites, hours)
  logical :: valid(sites, hours)
  integer :: lowest(sites), highest(sites), s, h

  do s = 1, sites
    do h = 1, hours
      reading(s, h) = 10 + mod(s + h, 5)
    end do
    reading(s, 2 + mod(s, 10)) = 1
    reading(s, 13 + mod(s, 11)) = 50
    reading(s, 1) = -99
    reading(s, hours) = 99
  end do
  valid = abs(reading) < 90

  !$acc parallel loop copyin(reading, valid) copyout(lowest, highest)
  do s = 1, sites
    lowest(s) = minloc(reading(s, :), dim=1, mask=valid(s, :))
    highest(s) = maxloc(reading(s, :), dim=1, mask=valid(s, :))
  end do

  do s = 1, sites
    if (lowest(s) /= 2 + mod(s, 10)) stop 1
    if (highest(s) /= 13 + mod(s, 11)) stop 2
  end do
end program main
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
