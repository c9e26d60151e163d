! SPDX-License-Identifier: GPL-3.0-or-later
! Jacobi's iteration with no data clause, and a line of output in each step.
module solver
  implicit none
contains
  subroutine sweep (a, b, n, error)
    integer :: n, i, j
    real(8) :: a(n, n), b(n, n), error
    error = 0
    !$acc kernels
    do j = 2, n - 1
      do i = 2, n - 1
        b(i, j) = (a(i - 1, j) + a(i + 1, j) + a(i, j - 1) + a(i, j + 1)) / 4
        error = max (error, abs (b(i, j) - a(i, j)))
      end do
    end do
    a(2:n - 1, 2:n - 1) = b(2:n - 1, 2:n - 1)
    !$acc end kernels
  end subroutine
end module

program transfers
  use solver
  implicit none
  real(8), allocatable :: a(:, :), b(:, :)
  real(8) :: error
  integer :: time
  allocate (a(50, 50), b(50, 50), source = 0d0)
  a(1, :) = 1
  do time = 1, 20
    call sweep (a, b, 50, error)
    print '(i3, f9.5)', time, error
    if (time == 10) print '(f12.5)', sum (a)
  end do
  print '(2f12.5)', sum (a), sum (b)
end program
