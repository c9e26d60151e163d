! Type-bound procedures of types that the calling file does not define, called
! from constructs and from a routine.
! { dg-additional-sources support/laws.f90 support/materials.f90 }
! { dg-all-parallel }
program main
  use laws
  use materials
  implicit none
  integer, parameter :: n = 100
  type(slot) :: slots(n)
  real(8) :: found(n), wanted
  type(pair) :: ends
  integer :: i

  offset = 0.5
  do i = 1, n
    call choose (slots(i), i)
  end do
  call solve (slots, found)
  do i = 1, n
    if (found(i) /= merge (i * i + 0.5d0, 10d0**mod (i, 3) * i, mod (i, 2) == 0)) stop 1
  end do

  !$acc parallel loop private(ends)
  do i = 1, n
    ends = slots(i)%law%bracket (i)
    found(i) = ends%high - ends%low
    call slots(i)%law%add (found(i), 'abc')
  end do
  do i = 1, n
    ends = slots(i)%law%bracket (i)
    wanted = ends%high - ends%low
    call slots(i)%law%add (wanted, 'abc')
    if (found(i) /= wanted) stop 2
  end do
end program

! SPDX-License-Identifier: GPL-3.0-or-later
