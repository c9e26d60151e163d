! Routines in another file read and write module data of every kind, and a
! common block.  { dg-additional-sources support/physics.f90 } { dg-all-parallel }
program main
  use physics
  implicit none
  !$acc routine(shift) seq
  external shift
  real(8), allocatable, target :: whole(:)
  real(8) :: found(200), wanted, offset
  common /settings/ offset
  integer :: i, n

  allocate(factor)
  do n = 100, 200, 100
    table = reshape([(i, i = 1, 2 * n)], [n, 2])
    visits = [(0, i = 1, n)]
    whole = [(i, i = 1, 2 * n)]
    odd => whole(1::2)
    mesh%cells = n
    mesh%width = [(3 * i, i = 1, n)]
    factor = n / 50
    offset = -n
    allocate(declared(n))
    declared = 9
    !$acc update device(declared)

    !$acc parallel loop copyout(found(:n))
    do i = 1, n
      found(i) = look_up(i) + fibonacci(mod(i, 10))
      call shift(found(i))
    end do

    if (any(visits /= 1)) stop 1
    do i = 1, n
      wanted = look_up(i) + fibonacci(mod(i, 10)) - n
      if (found(i) /= wanted) stop 2
    end do
    deallocate(declared)
  end do
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
