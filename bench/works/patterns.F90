! Kernels of the kinds that line solvers and spectral elements have.
#include "forms.h"

! A forward sweep with 5 by 5 blocks, along each of N lines of M cells.
subroutine couple(n, m, right, blocks) bind(c)
  integer, value :: n, m
  real(8) :: right(n, 5, m), blocks(n, 5, 5, m)
  integer :: i, k, row, column
  NEST(1,)
  do i = 1, n
    do k = 2, m
      do column = 1, 5
        do row = 1, 5
          right(i, row, k) = right(i, row, k) &
                             - 0.1d0 * blocks(i, row, column, k) * right(i, column, k - 1)
        end do
      end do
    end do
  end do
  END
end subroutine

! N systems of five equations, each solved in a private copy.
subroutine systems(n, m, x, matrices, right) bind(c)
  integer, value :: n, m
  real(8) :: x(n, 5), matrices(n, 5, 5), right(n, 5)
  real(8) :: a(5, 5), b(5), factor
  integer :: i, pivot, row, column
  NEST(1, private(a, b, factor))
  do i = 1, n
    do row = 1, 5
      b(row) = right(i, row)
      do column = 1, 5
        a(row, column) = matrices(i, row, column)
      end do
      a(row, row) = a(row, row) + 6
    end do
    do pivot = 1, 4
      do row = pivot + 1, 5
        factor = a(row, pivot) / a(pivot, pivot)
        do column = pivot + 1, 5
          a(row, column) = a(row, column) - factor * a(pivot, column)
        end do
        b(row) = b(row) - factor * b(pivot)
      end do
    end do
    do row = 5, 1, -1
      do column = row + 1, 5
        b(row) = b(row) - a(row, column) * b(column)
      end do
      b(row) = b(row) / a(row, row)
      x(i, row) = b(row)
    end do
  end do
  END
end subroutine

! A tridiagonal solve along each of M contiguous lines.
subroutine lines(n, m, x, diagonal, upper) bind(c)
  integer, value :: n, m
  real(8) :: x(n, m), diagonal(n, m), upper(n, m), pivot
  integer :: i, j
  NEST(1, private(pivot))
  do j = 1, m
    upper(1, j) = 0
    do i = 2, n
      pivot = 1 / (2 + diagonal(i, j) + upper(i - 1, j))
      upper(i, j) = -pivot
      x(i, j) = (x(i, j) + x(i - 1, j)) * pivot
    end do
    do i = n - 1, 1, -1
      x(i, j) = x(i, j) - upper(i, j) * x(i + 1, j)
    end do
  end do
  END
end subroutine

! A stiffness operator on N elements of 8 by 8 by 8 points.
subroutine spectral(n, m, w, u, metric, d) bind(c)
  integer, value :: n, m
  real(8) :: w(8, 8, 8, n), u(8, 8, 8, n), metric(8, 8, 8, 3, n), d(8, 8)
  real(8) :: ur(8, 8, 8), us(8, 8, 8), ut(8, 8, 8), r, s, t
  integer :: e, i, j, k, l
  OUTER(private(ur, us, ut, r, s, t))
  do e = 1, n
    LEVEL(collapse(3) private(r, s, t))
    do k = 1, 8
      do j = 1, 8
        do i = 1, 8
          r = 0; s = 0; t = 0
          do l = 1, 8
            r = r + d(i, l) * u(l, j, k, e)
            s = s + d(j, l) * u(i, l, k, e)
            t = t + d(k, l) * u(i, j, l, e)
          end do
          ur(i, j, k) = metric(i, j, k, 1, e) * r
          us(i, j, k) = metric(i, j, k, 2, e) * s
          ut(i, j, k) = metric(i, j, k, 3, e) * t
        end do
      end do
    end do
    LEVEL(collapse(3) private(r))
    do k = 1, 8
      do j = 1, 8
        do i = 1, 8
          r = 0
          do l = 1, 8
            r = r + d(l, i) * ur(l, j, k) + d(l, j) * us(i, l, k) + d(l, k) * ut(i, j, l)
          end do
          w(i, j, k, e) = r
        end do
      end do
    end do
  end do
  END
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
