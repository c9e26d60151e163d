module holders
  implicit none
  type shape
    real :: side = 2
  contains
    procedure :: area
  end type
  type, extends(shape) :: triangle
  contains
    procedure :: area => half_area
  end type
  type holder
    class(shape), pointer :: held => null()
  end type
contains
  real function area(self)
    !$acc routine seq
    class(shape), intent(in) :: self
    area = self%side**2
  end function

  real function half_area(self)
    !$acc routine seq
    class(triangle), intent(in) :: self
    half_area = self%side**2/2
  end function

  real function held_area(one)
    !$acc routine seq
    type(holder), intent(in) :: one
    held_area = one%held%area()
  end function
end module

! SPDX-License-Identifier: GPL-3.0-or-later
