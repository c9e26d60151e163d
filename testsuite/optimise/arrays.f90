! Fusion, distribution and staging on Fortran's arrays, strided ones included.
! { dg-options "-g -fplugin-arg-accplug-info" }
! { dg-message "fused with" 0 }
! { dg-message "distributed into" 0 }
! { dg-message "stages .* in shared memory" 0 }
! { dg-all-parallel }
program arrays
  implicit none
  integer, parameter :: n = 139
  real(8) :: a(2 * n, n), b(n, n), c(n, n), d(n, n), total
  integer :: i
  a = reshape([(mod(7 * i, 5), i = 1, 2 * n * n)], shape(a))
  b = reshape([(mod(3 * i, 7), i = 1, n * n)], shape(b))

  call product(c, a(::2, :), b(n:1:-1, :))
  if (any(c /= matmul(a(::2, :), b(n:1:-1, :)))) stop 1

  call sections(c, d, b)
  if (any(c /= b + 1) .or. any(d /= (b + 1) * b)) stop 2

  call constructs(n, c, d, b, 3d0, total)
  if (any(d /= 4 * b) .or. total /= 4 * sum(b)) stop 3

  call swapped(n * n)
contains
  subroutine product(c, a, b)
    real(8) :: c(:, :), a(:, :), b(:, :)
    integer :: i, j, k
    !$acc kernels
    do j = 1, size(c, 2)
      do i = 1, size(c, 1)
        c(i, j) = 0
      end do
      do k = 1, size(a, 2)
        do i = 1, size(c, 1)
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine sections(c, d, b)
    real(8) :: c(:, :), d(:, :), b(:, :)
    !$acc kernels
    c = b + 1
    d = c * b
    !$acc end kernels
  end subroutine

  subroutine constructs(n, c, d, b, factor, total)
    integer :: n, i, j
    real(8) :: c(n, n), d(n, n), b(n, n), factor, total, sum
    !$acc data copyin(b) create(c) copyout(d)
    !$acc parallel loop collapse(2) present(b, c) async
    do j = 1, n
      do i = 1, n
        c(i, j) = factor * b(i, j)
      end do
    end do
    !$acc parallel loop collapse(2) present(b, c, d) async
    do j = 1, n
      do i = 1, n
        d(i, j) = c(i, j) + b(i, j)
      end do
    end do
    !$acc wait
    sum = 0
    !$acc parallel loop collapse(2) reduction(+:sum)
    do j = 1, n
      do i = 1, n
        sum = sum + d(i, j)
      end do
    end do
    !$acc end data
    total = sum
  end subroutine

  ! The second construct's arrays are not the first's, though their names are.
  subroutine swapped(n)
    integer :: n, i
    integer, pointer, contiguous :: old(:), new(:), spare(:)
    allocate(old(n), new(n), source=1)
    !$acc parallel loop
    do i = 1, n
      new(i) = old(i) + i
    end do
    spare => old
    old => new
    new => spare
    !$acc parallel loop
    do i = 1, n
      new(i) = old(n + 1 - i)
    end do
    if (any(new /= [(n + 2 - i, i = 1, n)])) stop 4
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
