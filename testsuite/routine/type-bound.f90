! Calls of a polymorphic object's procedure, and of one passed as an argument.
! { dg-additional-sources support/columns.f90 } { dg-all-parallel }

module fields
  implicit none
  type field
    real :: factor = 2
    real, allocatable :: values(:)
  contains
    procedure :: at, tabulate
  end type
  type, extends(field) :: shifted
  contains
    procedure :: at => shifted_at
  end type
contains
  real function at (this, place)
    !$acc routine seq
    class(field) :: this
    integer :: place
    at = this%values(place) * this%factor
  end function

  real function shifted_at (this, place)
    !$acc routine seq
    class(shifted) :: this
    integer :: place
    shifted_at = this%values(place) + this%factor
  end function

  subroutine tabulate (this, out)
    class(field) :: this
    real :: out(50)
    integer :: i
    !$acc parallel loop copyin(this, this%values)
    do i = 1, 50
      out(i) = this%at(i)
    end do
  end subroutine

  real(8) function squared (value)
    real(8) :: value
    squared = value**2
  end function
end module

program type_bound
  use accel_lib
  use columns, only: integral
  use fields
  implicit none
  type(field) :: plain
  type(shifted) :: other
  real :: out(50)
  integer :: i

  call acc_init (acc_get_device_type ())
  plain%values = [(i, i = 1, 50)]
  other%field = plain
  call plain%tabulate (out)
  if (out(7) /= 14) error stop 1
  call other%tabulate (out)
  if (out(7) /= 9) error stop 2

  !$acc parallel loop gang
  do i = 1, 50
    out(i) = real (integral (squared, i))
  end do
  if (out(4) /= 30 .or. out(50) /= 42925) error stop 3
end program

! SPDX-License-Identifier: GPL-3.0-or-later
