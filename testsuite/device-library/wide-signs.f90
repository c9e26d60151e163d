! Roots and signs of real(16).  { dg-all-parallel }
program main
  use ieee_arithmetic
  implicit none
  real(16) :: x(100), roots(100)
  logical :: is_negative(100)
  integer :: i
  x = [(i - 50, i = 1, 100)]
  !$acc parallel loop
  do i = 1, 100
    is_negative(i) = ieee_is_negative(x(i))
    roots(i) = sign(sqrt(x(i)**2), -x(i)) + ieee_copy_sign(0.5_16, x(i))
  end do
  if (count(is_negative) /= 49 .or. any(roots /= sign(0.5_16, x) - x)) error stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
