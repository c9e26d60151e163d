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
  call shapes(source, 4, 75)
contains
  ! The shape of RESHAPE is data, not a descriptor's bounds.
  subroutine shapes(line, rows, columns)
    real :: line(300)
    integer :: rows, columns, given(2)
    real, allocatable :: fixed(:, :), sized(:, :), alike(:, :), ready(:, :), again(:, :)
    allocate(ready(3, 100), alike(1, 1))
    given = [3, 100]
    !$acc kernels ! { dg-parallel }
    fixed = reshape(line, [10, 30])
    sized = reshape(line, [rows, columns])
    alike = reshape(line, shape(plane) / [1, 2])
    ready = reshape(line, given)
    again = reshape(fixed, [columns, rows])
    !$acc end kernels
    if (any(shape(fixed) /= [10, 30]) .or. fixed(2, 3) /= 22) stop 4
    if (any(shape(sized) /= [4, 75]) .or. sized(4, 75) /= 300) stop 5
    if (any(shape(alike) /= [20, 15]) .or. alike(1, 2) /= 21) stop 6
    if (ready(1, 2) /= 4 .or. again(1, 2) /= 76) stop 7
  end subroutine
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
