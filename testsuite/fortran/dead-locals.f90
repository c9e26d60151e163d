! What a procedure leaves on the device of its own variables does not pass for
! the next call's; what it leaves of a saved one stays.
! { dg-devices sim nvidia }
! { dg-all-parallel }
program main
  implicit none
  integer :: round
  do round = 1, 3
    if (total(round) /= 200 * round + 100) stop 1
  end do
contains
  integer function total(value)
    use openacc
    integer, intent(in) :: value
    integer :: entered(100), called(100), k
    integer, save :: kept(100)
    entered = value
    called = value
    kept = value
    !$acc enter data copyin(entered(1:100), kept)
    call acc_copyin(called)
    total = 0
    !$acc parallel loop reduction(+:total) default(present)
    do k = 1, 100
      total = total + entered(k) + called(k) + kept(k)
    end do
  end function total
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
