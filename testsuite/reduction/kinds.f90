! Fortran's operators, kinds, dummies and sections in reductions.
! { dg-all-parallel }

module works
  implicit none
  integer, parameter :: n = 300
  type budget
    integer :: count = 0
    real(8) :: mass = 0, flux(2) = 0
    real, allocatable :: layers(:)
  end type
  real(8) :: module_total = 1
contains
  subroutine operators()
    integer(1) :: both, either
    integer(2) :: parity
    integer(8) :: most
    real(16) :: sum
    real(10) :: least
    complex(4) :: turn
    logical :: every, some, flags(2)
    logical(1) :: same
    logical(8) :: odd
    integer :: i
    both = -1; either = 8; parity = 1; most = -huge(most); sum = 1; least = 9; turn = 2
    every = .true.; some = .false.; same = .true.; odd = .false.; flags = .true.
    !$acc parallel loop reduction(iand:both) reduction(ior:either) reduction(ieor:parity) &
    !$acc reduction(max:most) reduction(+:sum) reduction(min:least) reduction(*:turn) &
    !$acc reduction(.and.:every, flags) reduction(.or.:some) reduction(.eqv.:same) &
    !$acc reduction(.neqv.:odd)
    do i = 1, n
      if (i == 277) both = iand(both, 6_1)
      if (i == 277) either = ior(either, 5_1)
      parity = ieor(parity, int(i, 2))
      most = max(most, -2_8**40 - i)
      sum = sum + 2.0_16**(-100)
      least = min(least, 1 + i * 2.0_10**(-60))
      if (mod(i, 100) == 0) turn = turn * (0, 1)
      every = every .and. i > 0
      flags(mod(i, 2) + 1) = flags(mod(i, 2) + 1) .and. i /= 277
      some = some .or. i == 277
      same = same .eqv. i > 3
      odd = odd .neqv. i > 3
    end do
    if (both /= 6 .or. either /= 13 .or. parity /= 301 .or. most /= -2_8**40 - 1) error stop 1
    if (sum /= 1 + n * 2.0_16**(-100) .or. least /= 1 + 2.0_10**(-60)) error stop 2
    if (turn /= (0, -2) .or. .not. (every .and. some .and. odd) .or. same) error stop 3
    if (flags(2) .or. .not. flags(1)) error stop 4
  end subroutine

  subroutine dummies(scalar, shaped, explicit, rows, held, absent, given)
    integer :: rows, i
    real(8) :: scalar, shaped(:), explicit(rows, 2)
    integer, allocatable :: held(:, :)
    integer, optional :: absent, given
    !$acc parallel loop reduction(+:scalar, shaped, explicit, held, absent, given, module_total)
    do i = 1, n
      scalar = scalar + 1
      shaped = shaped + 1
      explicit(mod(i, rows) + 1, 2) = explicit(mod(i, rows) + 1, 2) + 1
      held(0, mod(i, 2)) = held(0, mod(i, 2)) + 1
      if (present(absent)) absent = absent + 1
      if (present(given)) given = given + 1
      module_total = module_total + 1
    end do
  end subroutine

  subroutine parts()
    type(budget) :: b
    integer :: i, j, table(4, n)
    integer, allocatable :: scalar
    real, pointer :: pointed
    allocate (b%layers(3), source=0.0)
    allocate (scalar, source=0)
    allocate (pointed, source=0.0)
    table = 0
    !$acc parallel loop reduction(+:b%count, b%flux, b%layers, table(2:3, 1), table(1, 2), scalar, pointed)
    do i = 1, n
      b%count = b%count + 1
      b%flux = b%flux + [1, 2]
      b%layers(mod(i, 3) + 1) = b%layers(mod(i, 3) + 1) + 1
      table(2:3, 1) = table(2:3, 1) + 1
      table(1, 2) = table(1, 2) + 2
      scalar = scalar + 1
      pointed = pointed + 1
    end do
    if (b%count /= n .or. b%flux(2) /= 2 * n .or. any(b%layers /= n / 3)) error stop 5
    if (any(table(:, 1) /= [0, n, n, 0]) .or. table(1, 2) /= 2 * n) error stop 6
    if (scalar /= n .or. pointed /= n) error stop 7
    table = 0
    !$acc parallel loop gang
    do j = 1, n
      !$acc loop vector reduction(+:table(:, j))
      do i = 1, n
        table(mod(i, 4) + 1, j) = table(mod(i, 4) + 1, j) + j
      end do
    end do
    if (any(table(3, :) /= [(j * n / 4, j = 1, n)])) error stop 8
  end subroutine

  function dot(x) result(total)
    real(8) :: x(:), total
    integer :: i
    total = 0
    !$acc parallel loop reduction(+:total)
    do i = 1, size(x)
      call accumulate(total, x(i))
    end do
  end function

  subroutine accumulate(total, x)
    real(8) :: total, x
    total = total + x * x
  end subroutine
end module

program kinds
  use works
  real(8) :: scalar = 1, spaced(9) = 1, explicit(3, 2) = 1, ones(n) = 1
  integer, allocatable :: held(:, :)
  integer :: given = 1
  allocate (held(0:1, 0:1), source=1)
  call operators()
  call dummies(scalar, spaced(9:1:-4), explicit, 3, held, given=given)
  if (any([scalar, module_total, spaced(::4), dble(given)] /= n + 1) .or. spaced(2) /= 1) error stop 9
  if (any(explicit(:, 2) /= 101) .or. any(held(0, :) /= 151) .or. held(1, 1) /= 1) error stop 10
  call parts()
  if (dot(ones) /= n) error stop 11
end program

! SPDX-License-Identifier: GPL-3.0-or-later
