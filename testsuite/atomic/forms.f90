! Fortran's atomic operators and intrinsics, in all four forms.
! { dg-all-parallel }

program forms
  implicit none
  integer, parameter :: n = 200
  integer :: i, most, bits(3), next, ticket, fixed, copy, seen(n)
  real :: least
  real(8), allocatable :: sums(:)
  complex :: turn
  complex(8) :: z
  logical :: every, odd
  most = 0; bits = [-1, 0, 0]; next = 0; fixed = 5; seen = 0; least = 9
  sums = [0, 0]; turn = 0; z = 0; every = .true.; odd = .false.
  !$acc parallel loop copy(most, next, fixed, least, turn, z, every, odd)
  do i = 1, n
    !$acc atomic
    most = max(most, i, 7)
    !$acc atomic update
    least = min(1.0 + i, least)
    !$acc atomic
    bits(1) = iand(bits(1), not(ishft(1, mod(i, 8))))
    !$acc atomic
    bits(2) = ior(bits(2), i)
    !$acc atomic
    bits(3) = ieor(bits(3), i)
    !$acc atomic
    sums(mod(i, 2) + 1) = sums(mod(i, 2) + 1) + i
    !$acc atomic
    turn = turn + (1, 2)
    !$acc atomic
    z = z - (1, 2)
    !$acc atomic
    every = every .and. i /= 77
    !$acc atomic
    odd = odd .neqv. i > 3
    !$acc atomic write
    fixed = 5
    !$acc atomic read
    copy = fixed
    !$acc atomic capture
    next = next + 1
    ticket = next
    !$acc end atomic
    seen(ticket) = seen(ticket) + copy
  end do
  if (most /= n .or. least /= 2 .or. any(bits /= [-256, 255, n])) error stop 1
  if (any(sums /= [10100, 10000]) .or. turn /= n * (1, 2) .or. z /= -turn) error stop 2
  if (every .or. .not. odd .or. any(seen /= 5)) error stop 3
end program

! SPDX-License-Identifier: GPL-3.0-or-later
