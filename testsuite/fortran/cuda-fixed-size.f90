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

real function by_default()
  type cell
    real :: mass = 2
  end type
  type(cell), device :: cells(5)
  by_default = cells(4)%mass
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
  x = 0
  do concurrent (i = 1:last, row(i) > 1)
    x = x + 1
  end do
  if (x /= 10 .or. by_default() /= 2) error stop 5
end program

! SPDX-License-Identifier: GPL-3.0-or-later
