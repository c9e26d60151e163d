! Another file's routine calls through a polymorphic pointer that it finds in its
! argument, whose table stays the host's.
! { dg-additional-sources support/holders.f90 } { dg-all-parallel }
program type_bound_held
  use holders
  implicit none
  type(holder) :: all(200)
  real :: areas(200)
  integer :: i
  do i = 1, 200, 2
    allocate(shape :: all(i)%held)
    allocate(triangle :: all(i + 1)%held)
  end do
  !$acc parallel loop
  do i = 1, 200
    areas(i) = held_area(all(i))
  end do
  if (any(areas(1::2) /= 4) .or. any(areas(2::2) /= 2)) stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
