! Directives in the wrong place are refused at their own lines.
! { dg-do compile }
module wrong
  integer :: a(10)
  !$acc update self(a) ! { dg-error "among the executable statements" }
  !$acc routine seq ! { dg-error "needs a procedure's name" }
contains
  subroutine places
    !$acc parallel loop ! { dg-error "must be followed by a DO loop" }
    a = 0
    !$acc enter data copyin(/none/) ! { dg-error "no common block '/none/'" }
    !$acc update self(a) & ! { dg-error "next line does not start" }
    do i = 1, 10
      !$acc kernels ! { dg-error "no matching 'end'" }
      a(i) = 1
    end do
  end subroutine places
  subroutine names
    implicit none
    !$acc update self(unknown) ! { dg-error "unknown.* has no IMPLICIT type" }
    !$acc end data ! { dg-error "'end data' has no matching directive" }
  end subroutine names
end module wrong

! SPDX-License-Identifier: GPL-3.0-or-later
