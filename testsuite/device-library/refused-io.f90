! { dg-do compile } { dg-require nvptx }
subroutine refused(a)
  real :: a(9)
  character(20) :: text
  !$acc parallel loop copy(a)
  do i = 1, 9
    write (text, *) a(i) ! { dg-error "only I/O in device code" }
    read *, a(i) ! { dg-error "only I/O in device code" }
  end do
end subroutine refused

! SPDX-License-Identifier: GPL-3.0-or-later
