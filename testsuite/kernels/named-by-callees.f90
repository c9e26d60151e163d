! An array may have one name in a loop, and another in its callee or in the
! next construct.
module held
  implicit none
  integer, parameter :: count = 20000
  integer, allocatable :: line(:)
  integer, pointer :: width
  integer :: row, column, scratch
contains
  integer function element(place)
    integer, intent(in) :: place
    element = line(place)
  end function

  subroutine count_up(values)
    integer :: values(count), i
    ! { dg-sequential .+1 }
    !$acc kernels
    do i = 2, count
      values(i) = before(i) + 1
    end do
    !$acc end kernels
  contains
    integer function before(place)
      integer, intent(in) :: place
      before = values(place - 1)
    end function
  end subroutine
end module

program named_by_callees
  use held
  implicit none
  type holder
    integer, pointer :: seen
  end type
  type(holder) :: outer
  integer, target :: aimed
  integer :: i, first(count), second(count), grid(100, 100)

  allocate(line(count), source=1)
  ! { dg-sequential .+1 }
  !$acc kernels
  do i = 2, count
    line(i) = element(i - 1) + 1
  end do
  !$acc end kernels
  if (line(count) /= count) stop 1
  first = 1
  call count_up(first)
  if (first(count) /= count) stop 2

  !$acc parallel loop
  do i = 1, count - 1
    line(i) = -i
  end do
  ! { dg-parallel .+1 }
  !$acc parallel loop
  do i = 1, count - 1
    second(i) = element(i + 1)
  end do
  if (any(second(:count - 1) /= line(2:))) stop 3

  associate (same => first)
    !$acc parallel loop
    do i = 1, count - 1
      same(i) = 2 * i
    end do
    ! { dg-parallel .+1 }
    !$acc parallel loop
    do i = 1, count - 1
      second(i) = first(i + 1)
    end do
  end associate
  if (any(second(:count - 1) /= first(2:))) stop 4

  outer%seen => aimed
  aimed = 1
  ! { dg-parallel .+1 }
  !$acc kernels
  aimed = 7
  do i = 1, count
    second(i) = outer%seen
  end do
  !$acc end kernels
  if (any(second /= 7)) stop 5

  ! A pointer of their type does not keep module variables in memory.
  allocate(width, source=100)
  ! { dg-parallel .+1 }
  !$acc kernels
  do column = 1, width
    do row = 1, width
      scratch = row + column
      grid(row, column) = scratch * scratch
    end do
  end do
  !$acc end kernels
  if (grid(100, 3) /= 103**2) stop 6
end program

! SPDX-License-Identifier: GPL-3.0-or-later
