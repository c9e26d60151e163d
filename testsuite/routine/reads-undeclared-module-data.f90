! A device routine reads a module scalar and a module table that have no declare
! directive; it must see their current values at each launch.
module gas
  implicit none
  integer :: pressure_scale = 0
  integer :: weights(4) = 0
contains
  integer function load(k)
    !$acc routine seq
    integer, value :: k
    load = pressure_scale * weights(mod(k, 4) + 1)
  end function load
end module gas

program main
  use gas
  implicit none
  integer :: loads(500), k, round

  do round = 1, 2
    pressure_scale = 10 * round
    weights = [1, 2, 3, 5] + round
    !$acc parallel loop copyout(loads)
    do k = 1, 500
      loads(k) = load(k)
    end do
    do k = 1, 500
      if (loads(k) /= 10 * round * weights(mod(k, 4) + 1)) stop 1
    end do
  end do
end program main
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
