! gfortran declares an external procedure of this file a second time for its
! interface.  The caller must still reach the module's variable through it.

module settings
  real(8) :: cutoff = 1
  !$acc declare create(cutoff)
end module

module ratio_interface
  !$acc routine(ratio) seq
  interface
    pure real(8) function ratio(x)
      real(8), intent(in) :: x
    end function
  end interface
end module

subroutine divide(a, n)
  use ratio_interface
  integer :: n, i
  real(8) :: a(n)
  !$acc parallel loop ! { dg-parallel }
  do i = 1, n
    a(i) = ratio(a(i))
  end do
end subroutine

pure real(8) function ratio(x)
  !$acc routine(ratio) seq
  use settings
  real(8), intent(in) :: x
  ratio = x/cutoff
end function

program anew
  use settings
  real(8) :: a(300) = 12
  cutoff = 4
  !$acc update device(cutoff)
  call divide(a, size(a))
  if (any(a /= 3)) error stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
