! A region names a common block of which some members are present already.
! { dg-all-parallel }
program main
  real :: a(100), b(100), step
  common /block/ a, b, step
  a = 1
  step = 2
  !$acc data copy(a) copyin(step)
  !$acc parallel loop copy(/block/)
  do i = 1, 100
    a(i) = a(i) + step
    b(i) = i
  end do
  !$acc end data
  if (any(a /= 3) .or. sum(b) /= 5050) stop 1
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
