! A device variable of fixed size keeps its values if it is saved, and the host
! never reads a stale copy of one.
! { dg-options "-fplugin-arg-accplug-cuda" }

real function step()
  real, device :: total(300) = 5
  real, device, save :: calls
  logical :: is_first = .true.
  if (is_first) calls = 0
  is_first = .false.
  calls = calls + 1
  !$cuf kernel do
  do i = 1, 300 ! { dg-parallel .-1 }
    total(i) = total(i) + calls
  end do
  step = total(300)
end function

program main
  real, device :: row(50)
  integer, device :: last, fmt
  character(9) :: text
  do i = 1, 4
    x = step()
  end do
  if (x /= 15) error stop 1

  last = 20
  row = 1
  associate (part => row(11:last), twice => 2*last)
    part = 3
    if (twice /= 40) error stop 2
  end associate
  if (sum(row) /= 70) error stop 3
  write (text, fmt='(i3)') last
  read (text, fmt=*) i
  if (i /= 20) error stop 4
end program

! SPDX-License-Identifier: GPL-3.0-or-later
