! By the specification a scalar in no clause is firstprivate, even a module's.

module state
  real :: slope = -1, scratch = 3
end module

program lost
  use state
  real :: a(2) = 0
  !$acc serial ! { dg-warning "slope.* is firstprivate here" }
  slope = 2
  scratch = 4
  a = scratch
  !$acc end serial
  if (slope /= -1 .or. scratch /= 3 .or. any(a /= 4)) error stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
