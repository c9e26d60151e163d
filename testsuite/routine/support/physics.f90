! Routines for module-data.f90.  Only "declared" has a directive.
module physics
  implicit none
  type grid
    integer :: cells
    real(8), allocatable :: width(:), unused(:)
  end type grid
  type(grid) :: mesh
  real(8), allocatable :: table(:, :), visits(:), declared(:)
  !$acc declare create(declared)
  real(8), allocatable :: factor
  real(8), pointer :: odd(:)
  integer, parameter :: primes(4) = [2, 3, 5, 7]
contains
  real(8) function look_up(i)
    !$acc routine seq
    integer, intent(in) :: i
    real(8) :: work(i)
    work = table(:i, 2)
    visits(i) = visits(i) + 1
    look_up = factor * sum(work) + mesh%width(i) + mesh%cells + odd(i) &
              + primes(mod(i, 4) + 1) + declared(i)
  end function look_up

  recursive integer function fibonacci(n) result(value)
    !$acc routine seq
    integer, value :: n
    value = n
    if (n > 1) value = fibonacci(n - 1) + fibonacci(n - 2)
  end function fibonacci
end module physics

subroutine shift(x)
  !$acc routine seq
  real(8) :: x, offset
  common /settings/ offset
  x = x + offset
end subroutine shift

! SPDX-License-Identifier: GPL-3.0-or-later
