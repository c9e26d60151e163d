! Named constants (a scalar and a table) listed in declare copyin and read by a
! device routine; the clause is redundant for them but common in real code.
module calendar
  implicit none
  integer, parameter :: months = 12
  integer, parameter :: days(months) = [31,28,31,30,31,30,31,31,30,31,30,31]
  !$acc declare copyin(months, days)
contains
  integer function days_in(m)
    !$acc routine seq
    integer, value :: m
    days_in = days(mod(m - 1, months) + 1)
  end function days_in
end module calendar

program main
  use calendar
  implicit none
  integer, parameter :: years = 40
  integer :: m, total

  total = 0
  !$acc parallel loop reduction(+:total)
  do m = 1, years * months
    total = total + days_in(m)
  end do
  if (total /= 365 * years) stop 1
end program main
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
