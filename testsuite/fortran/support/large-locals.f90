! Each procedure's locals are more than the usual stack of 8 MB holds.
module work
  implicit none
  integer, parameter :: n = 1500000
  type :: field
    real(8) :: values(n)
  end type
contains
  subroutine on_device(seed)
    integer :: seed, i
    real(8) :: a(n), b(n), total
    a = seed
    total = 0
    !$acc parallel loop copyin(a) create(b) reduction(+:total)
    do i = 1, n, 1000
      b(i) = a(i) + 1
      total = total + b(i)
    end do
    if (total /= (seed + 1) * (n / 1000)) error stop 1
  end subroutine

  recursive subroutine nested(depth)
    integer :: depth
    real(8), target :: a(n), b(n)
    real(8), pointer :: chosen(:)
    a = depth
    b = -depth
    chosen => a
    if (mod(depth, 2) == 1) chosen => b
    if (depth == 0) return
    call nested(depth - 1)
    call double
    if (any(abs(chosen) /= 2 * depth)) error stop 2
  contains
    subroutine double
      a = 2 * a
      b = 2 * b
    end subroutine
  end subroutine

  pure type(field) function field_of(values)
    real(8), intent(in) :: values(n)
    field_of%values = values
  end function

  pure real(8) function shared_storage(seed)
    integer, intent(in) :: seed
    real(8) :: a(n), second
    type(field) :: whole
    equivalence (a(2), second)
    a = seed
    second = 0
    whole = field_of(a)
    shared_storage = sum(whole%values)
  end function
end module

program main
  use work
  integer :: turn
  !$omp parallel do num_threads(3)
  do turn = 1, 6
    call nested(turn / 2)
    if (shared_storage(turn) /= turn * (n - 1)) error stop 3
  end do
  call on_device(1)
  call on_device(2)
end program

! SPDX-License-Identifier: GPL-3.0-or-later
