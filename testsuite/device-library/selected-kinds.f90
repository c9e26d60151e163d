! Kinds that are chosen at run time are the host's.  { dg-all-parallel }
program main
  use, intrinsic :: ieee_arithmetic
  implicit none
  integer :: found(4, 0:40), i
  !$acc parallel loop
  do i = 0, 40
    found(:, i) = kinds(i)
  end do
  do i = 0, 40
    if (any(found(:, i) /= kinds(i))) error stop 1
  end do
  if (any(found(:, 16) /= [10, 10, 10, -5])) error stop 2
contains
  function kinds(digits)
    integer, intent(in) :: digits
    integer :: kinds(4)
    kinds = [ieee_selected_real_kind(digits), selected_real_kind(r=200 * digits), &
             selected_real_kind(digits, 130 * digits), selected_real_kind(digits, radix=digits)]
  end function
end program

! SPDX-License-Identifier: GPL-3.0-or-later
