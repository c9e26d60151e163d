! A declare directive in another file's module satisfies default(none).
! { dg-additional-sources support/tables.f90 }
! { dg-all-parallel }

program main
  use tables
  implicit none
  real :: sums(4)
  integer :: band
  levels = [1, 2, 3, 4]
  weights = 10
  cube = 100
  scale = 2
  !$acc update device(levels, weights, cube, scale)
  !$acc parallel loop default(none) copyout(sums)
  do band = 1, 4
    sums(band) = scale * levels(band) + weights(band) + sheet(6, band)
  end do
  if (any(sums /= [112, 114, 116, 118])) stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
