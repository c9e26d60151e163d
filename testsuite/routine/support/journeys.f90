module journeys
  use walks
  implicit none
contains
  real(8) function journey(steps)
    !$acc routine seq
    integer, intent(in) :: steps
    integer :: step
    journey = 0
    do step = 1, steps
      call kick(journey)
    end do
  end function
end module

! SPDX-License-Identifier: GPL-3.0-or-later
