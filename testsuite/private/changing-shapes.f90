! A private allocatable takes the shape that each iteration gives it, and one
! that is not allocated needs no memory, whatever its descriptor holds.
! { dg-all-parallel }
program changing_shapes
  implicit none
  type holder
    real(8), allocatable :: v(:)
  end type
  type(holder) :: record
  real(8), allocatable :: never(:), short(:), stale(:)
  real(8) :: x(20), sums(20, 3)
  integer :: i, status
  x = 1
  allocate(short(5))
  !$acc parallel loop private(never, short, record)
  do i = 1, 20
    never = x(1:i)
    short = 2*x(1:i)
    record%v = 3*x(i:20)
    sums(i, 1) = sum(never)
    sums(i, 2) = sum(short)
    sums(i, 3) = sum(record%v)
  end do
  if (any(sums(7, :) /= [7, 14, 42]) .or. any(sums(20, :) /= [20, 40, 3])) stop 1

  allocate(stale(2_8**55), stat=status)
  if (status == 0) stop 2
  !$acc parallel loop private(stale)
  do i = 1, 20
    if (allocated(stale)) stale(1:i) = x(1:i)
    if (allocated(stale)) x(i) = sum(stale(1:i))
    sums(i, 1) = 2*i
  end do
  if (sums(7, 1) /= 14) stop 3
end program

! SPDX-License-Identifier: GPL-3.0-or-later
