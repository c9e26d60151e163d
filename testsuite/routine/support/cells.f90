module cells
  implicit none
  type cell
    integer :: key
    real, allocatable :: flux(:, :)
    real, pointer :: weight(:) => null()
  end type
  type(cell), allocatable :: stored(:)
  real, allocatable :: table(:)
  real :: gamma = 1.5
  integer :: calls = 0
contains
  subroutine weigh(one)
    !$acc routine seq
    type(cell), intent(inout) :: one
    one%flux(2, :) = one%flux(1, :) * one%weight
  end subroutine

  real function total(all, at)
    !$acc routine seq
    type(cell), intent(in) :: all(:)
    integer, intent(in) :: at
    total = sum(all(at)%flux) + stored(at)%flux(1, 1)
  end function

  subroutine state(density, pressure, kind)
    !$acc routine seq
    real, intent(in) :: density
    real, intent(out) :: pressure
    integer, intent(in) :: kind
    pressure = gamma * density + table(kind)
  end subroutine

  subroutine halve(number)
    !$acc routine seq
    integer, intent(inout) :: number
    number = number / 2
  end subroutine

  real function first_flux(one, is_weighed)
    !$acc routine seq
    type(cell), intent(in) :: one
    logical, intent(in) :: is_weighed
    first_flux = one%flux(1, 1)
    if (is_weighed) first_flux = first_flux * one%weight(1)
  end function

  subroutine ticket(number)
    !$acc routine seq
    real, intent(out) :: number
    calls = calls + 1
    number = calls
  end subroutine
end module

! SPDX-License-Identifier: GPL-3.0-or-later
