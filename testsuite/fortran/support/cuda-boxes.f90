! Types whose generic bindings differ only in the device attribute.

module cuda_boxes
  implicit none
  private
  type, public :: box
    real :: total = 0
    character(6) :: last = ''
  contains
    generic, public :: add => add_host, from_device
    procedure, private :: add_host
    procedure :: from_device => add_device
    procedure, nopass :: host_place, device_place
    generic :: place => host_place, device_place
    procedure, pass(self) :: host_first, device_first
    generic :: first => host_first, device_first
  end type
  type, public, extends(box) :: crate
  contains
    procedure add_counts
    generic :: add => add_counts
    generic :: again => add_host, from_device
  end type
contains
  subroutine add_host(self, x)
    class(box) :: self
    real :: x(:)
    self%total = self%total + sum(x)
    self%last = 'host'
  end subroutine

  subroutine add_device(self, x)
    class(box) :: self
    real, device :: x(:)
    real :: total
    integer :: i
    total = 0
    !$cuf kernel do
    do i = 1, size(x)
      total = total + x(i)
    end do
    self%total = self%total + total
    self%last = 'device'
  end subroutine

  subroutine add_counts(self, x)
    class(crate) :: self
    integer, device :: x(:)
    self%total = self%total + sum(x)
  end subroutine

  integer function host_place(x)
    real :: x(:)
    host_place = 1
  end function

  integer function device_place(x)
    real, device :: x(:)
    device_place = 2
  end function

  real function host_first(x, self, at)
    real :: x(:)
    class(box) :: self
    integer :: at
    host_first = x(at)
  end function

  real function device_first(x, self, at)
    real, device :: x(:)
    class(box) :: self
    integer :: at
    device_first = -x(at)
  end function
end module

! SPDX-License-Identifier: GPL-3.0-or-later
