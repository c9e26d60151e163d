! Extensions of the type in laws.f90, which only this file names.
module materials
  use laws
  implicit none
  private
  public :: choose, offset
  real(8) :: offset = 0
  type, extends(law) :: linear
  contains
    procedure :: stress => linear_stress
  end type
  type, extends(linear) :: tabled
    real(8), allocatable :: table(:)
  contains
    procedure :: stress => tabled_stress
    procedure :: add => tabled_add
  end type
contains
  real(8) function linear_stress (this, strain)
    !$acc routine seq
    class(linear), intent(in) :: this
    integer, value :: strain
    linear_stress = this%scale * strain + offset
  end function

  real(8) function tabled_stress (this, strain)
    !$acc routine seq
    class(tabled), intent(in) :: this
    integer, value :: strain
    tabled_stress = this%table(mod (strain, 3) + 1)
  end function

  subroutine tabled_add (this, total, word)
    !$acc routine seq
    class(tabled), intent(in) :: this
    real(8), intent(inout) :: total
    character(*), intent(in) :: word
    total = total + size (this%table) * iachar (word(2:2))
  end subroutine

  subroutine choose (place, number)
    type(slot), intent(out) :: place
    integer, intent(in) :: number
    if (mod (number, 2) == 0) then
      allocate (place%law, source=linear (scale=number))
    else
      allocate (place%law, source=tabled (table=[1d0, 1d1, 1d2] * number))
    end if
  end subroutine
end module

! SPDX-License-Identifier: GPL-3.0-or-later
