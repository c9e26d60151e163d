module tables
  implicit none
  real :: weights(4), cube(2, 3, 4), sheet(6, 4), scale
  real, allocatable :: levels(:)
  equivalence (cube(1, 1, 1), sheet(1, 1))
  !$acc declare create(weights, cube, sheet, scale, levels)
end module

! SPDX-License-Identifier: GPL-3.0-or-later
