! Array statements, loops and calls that fuse by recomputation.
! { dg-options "-fplugin-arg-accplug-info" }
! { dg-additional-sources support/launches.c }
! { dg-devices sim nvidia }

module steps
  implicit none
  interface
    integer function new_launches() bind(c)
    end function
  end interface
contains
  subroutine syntax(n, a, b)
    integer :: n
    real(8) :: a(n), b(n), t(n)
    !$acc kernels
    t(2:n) = a(2:n) - a(1:n - 1) ! { dg-message "'t' is then not stored" }
    b(2:n - 1) = t(3:n) - 2 * t(2:n - 1) ! { dg-message "by recomputation" }
    !$acc end kernels
  end subroutine

  subroutine lower(n, a, t)
    integer :: n, i, j
    real(8) :: a(n, n), t(n, n)
    !$acc parallel loop collapse(2) present(a, t)
    do j = 2, n ! { dg-message "'t' is then not stored" }
      do i = 1, n
        t(i, j) = a(i, j) + 3 * a(i, j - 1)
      end do
    end do
  end subroutine

  subroutine across(n, flux, b)
    integer :: n, i, j
    real(8) :: flux(n, n), b(n, n)
    !$acc parallel loop collapse(2) present(flux, b)
    do j = 2, n ! { dg-message "by recomputation" }
      do i = 2, n
        b(i, j) = b(i, j) + flux(i, j) - flux(i - 1, j)
      end do
    end do
  end subroutine

  subroutine calls(n, a, b, work)
    integer :: n, step
    real(8) :: a(n, n), b(n, n), work(n, n)
    !$acc data copyin(a) copy(b) create(work)
    do step = 1, 2
      call lower(n, a, work)
      call across(n, work, b)
    end do
    !$acc end data
  end subroutine
end module

program main
  use steps
  implicit none
  integer, parameter :: n = 270
  real(8), allocatable :: a(:, :), b(:, :), t(:, :), expected(:, :)
  integer :: i, j
  allocate (a(n, n), b(n, n), t(n, n))
  a = reshape([(mod(i * 7, 11), i = 1, n * n)], [n, n])

  b = 0
  call syntax(n * n, a, b)
  if (new_launches() /= 1) error stop 1
  if (any(b(2:n - 1, 5) /= a(3:n, 5) - 3 * a(2:n - 1, 5) + 2 * a(1:n - 2, 5))) &
    error stop 2

  b = 1
  call calls(n, a, b, t)
  if (new_launches() /= 2) error stop 3
  t(:, 2:) = a(:, 2:) + 3 * a(:, :n - 1)
  expected = b
  expected(2:, 2:) = 1 + 2 * (t(2:, 2:) - t(:n - 1, 2:))
  if (any(b /= expected)) error stop 4
end program

! SPDX-License-Identifier: GPL-3.0-or-later
