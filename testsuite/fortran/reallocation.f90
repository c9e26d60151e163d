! The host allocates the left side of an assignment before the construct.
program main
  implicit none
  type holder
    real, allocatable :: values(:, :)
  end type holder
  real, allocatable :: fresh(:), resized(:), total
  real :: source(300), plane(20, 30)
  type(holder) :: box
  integer :: k, n
  source = [(k, k = 1, 300)]
  plane = 3
  n = 200
  allocate(resized(5))
  !$acc kernels ! { dg-parallel }
  fresh = source(1:n) + 1
  resized = 2 * fresh
  box%values = plane + 1
  do k = 1, 3
    fresh = fresh + resized
  end do
  total = sum(resized)
  !$acc end kernels
  if (size(fresh) /= n .or. any(fresh /= 7 * (source(1:n) + 1))) stop 1
  if (size(resized) /= n .or. total /= 40600) stop 2
  if (any(shape(box%values) /= [20, 30]) .or. any(box%values /= 4)) stop 3
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
