! A type, and code that calls its procedures, in a file that knows no extension.
module laws
  implicit none
  type pair
    real(8) :: low, high, spare
  end type
  type, abstract :: law
    real(8) :: scale = 2
  contains
    procedure(rule), deferred :: stress
    procedure :: bracket, add
  end type
  type slot
    class(law), allocatable :: law
  end type
  abstract interface
    real(8) function rule (this, strain)
      import
      class(law), intent(in) :: this
      integer, value :: strain
    end function
  end interface
contains
  type(pair) function bracket (this, strain)
    !$acc routine seq
    class(law), intent(in) :: this
    integer, intent(in) :: strain
    bracket = pair (this%stress (strain), this%stress (strain + 1), 0)
  end function

  subroutine add (this, total, word)
    !$acc routine seq
    class(law), intent(in) :: this
    real(8), intent(inout) :: total
    character(*), intent(in) :: word
    total = total + this%scale * len (word)
  end subroutine

  subroutine solve (slots, stresses)
    type(slot), intent(in) :: slots(:)
    real(8), intent(out) :: stresses(:)
    integer :: i
    !$acc parallel loop
    do i = 1, size (slots)
      stresses(i) = slots(i)%law%stress (i)
    end do
  end subroutine
end module

! SPDX-License-Identifier: GPL-3.0-or-later
