! A loop stays parallel where one iteration surely stops the program, though GCC
! then drops the loop's own test.
! { dg-shouldfail } { dg-output "STOP 5" }
! { dg-options "-fplugin-arg-accplug-info" }
program certain_stop
  implicit none
  real :: x(2000)
  integer :: i
  !$acc parallel loop copyout(x)
  do i = 1, 2000  ! { dg-message "loop runs in parallel" }
    if (i == 1800) stop 5
    x(i) = 2
  end do
  print *, x(1)
end program

! SPDX-License-Identifier: GPL-3.0-or-later
