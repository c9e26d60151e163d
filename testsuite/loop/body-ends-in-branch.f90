! A body that uses "j+1" and ends in a branch: GCC reuses that value as the next
! index, and gives the loop two ways back to its top.
subroutine limit(n, a, b)
  real(8) :: a(n + 1), b(n), slope, side
  !$acc parallel loop private(slope, side) ! { dg-parallel }
  do j = 1, n
    slope = a(j + 1) - a(j)
    if (slope > 2 .or. a(j) > 9) then
      b(j) = 0
    else
      side = 1
      if (slope < 0) side = -2
      b(j) = side * slope
    end if
  end do
end subroutine

program main
  integer, parameter :: n = 600
  real(8) :: a(n + 1), b(n), slope(n)
  a = [(mod(j * j, 13), j = 1, n + 1)]
  call limit(n, a, b)
  slope = a(2:) - a(:n)
  if (any(b /= merge(0d0, merge(-2, 1, slope < 0) * slope, slope > 2 .or. a(:n) > 9))) error stop
end program

! SPDX-License-Identifier: GPL-3.0-or-later
