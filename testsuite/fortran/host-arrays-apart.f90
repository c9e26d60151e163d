! A contained function reads two of its host's arrays, which are present each by
! itself, and a third that is absent.
module pieces
contains
  integer function element(array, at)
    integer, contiguous :: array(0:)
    integer :: at
    element = array(at)
  end function

  subroutine add(n, total)
    integer :: n, total, i
    integer :: first(0:305), second(0:607), absent(0:299)
    first = 1
    second = 20
    absent = 300
    total = 0
    !$acc parallel loop reduction(+:total) copy(first) copyin(second) ! { dg-parallel }
    do i = 0, n - 1
      total = total + all_three(i) + first(i)
    end do
  contains
    integer function all_three(at)
      integer :: at
      all_three = element(first, at) + element(second, at) + element(absent, at)
    end function
  end subroutine
end module

program main
  use pieces
  integer :: total
  call add(300, total)
  if (total /= 300 * 322) stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
