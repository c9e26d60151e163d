! An array in no clause, whose elements are longer than its declared type, is
! copied to the end of its last one.  { dg-all-parallel }
module samples
  implicit none
  type sample
    integer :: number = 0
  contains
    procedure :: last
  end type
  type, extends(sample) :: series
    real :: values(300) = 3
  contains
    procedure :: last => last_of_series
  end type
  type group
    class(sample), allocatable :: members(:)
  end type
  class(sample), allocatable :: shared(:)
contains
  pure real function last (this)
    class(sample), intent(in) :: this
    last = this%number
  end function

  pure real function last_of_series (this)
    class(series), intent(in) :: this
    last_of_series = this%values(300)
  end function

  subroutine total (list, found)
    class(sample), intent(in) :: list(:)
    real, intent(inout) :: found(:)
    integer :: i
    !$acc parallel loop
    do i = 1, size (list)
      found(i) = found(i) + list(i)%last ()
    end do
  end subroutine
end module

program main
  use samples
  implicit none
  class(sample), allocatable :: own(:)
  type(group) :: groups(100)
  real :: found(100)
  integer :: i

  allocate (series :: own(100), shared(100))
  do i = 1, 100
    allocate (series :: groups(i)%members(2))
  end do
  !$acc parallel loop
  do i = 1, 100
    found(i) = own(i)%last () + shared(i)%last () + groups(i)%members(2)%last ()
  end do
  call total (own, found)
  if (any (found /= 12)) stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
