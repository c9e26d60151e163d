! A gigabyte in device_resident leaves the host's peak resident size alone.
! { dg-devices nvidia } { dg-all-parallel }
module workspace
  implicit none
  real(8), allocatable :: field(:)
  !$acc declare device_resident(field)
contains
  integer function peak_kilobytes()
    character(80) :: line
    integer :: unit
    open(newunit=unit, file='/proc/self/status', action='read')
    do
      read(unit, '(a)') line
      if (line(1:6) == 'VmHWM:') exit
    end do
    close(unit)
    read(line(8:), *) peak_kilobytes
  end function peak_kilobytes
end module workspace

program main
  use workspace
  implicit none
  integer, parameter :: n = 2**27
  integer :: k, before
  real(8) :: total

  !$acc init
  before = peak_kilobytes()
  allocate(field(n))
  !$acc parallel loop
  do k = 1, n
    field(k) = 2
  end do
  total = 0
  !$acc parallel loop reduction(+:total)
  do k = 1, n
    total = total + field(k)
  end do
  print *, 'peak resident kB before and after:', before, peak_kilobytes()
  if (total /= 2.0d0 * n) stop 1
  if (peak_kilobytes() - before > 100000) stop 2
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
