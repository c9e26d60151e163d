! M steps of conjugate gradients on a 5-point Laplacian.
#include "forms.h"

subroutine cg(n, m, x, b, r, p, q) bind(c)
  integer, value :: n, m
  real(8) :: x(n, n), b(n, n), r(n, n), p(n, n), q(n, n)
  real(8) :: rho, previous, pq, alpha, beta
  integer :: i, j, step

  rho = 0
  NEST(2, reduction(+:rho))
  do j = 1, n
    do i = 1, n
      x(i, j) = 0
      r(i, j) = merge(b(i, j), 0d0, i > 1 .and. i < n .and. j > 1 .and. j < n)
      p(i, j) = r(i, j)
      rho = rho + r(i, j)**2
    end do
  end do
  END

  do step = 1, m
    pq = 0
    NEST(2, reduction(+:pq))
    do j = 2, n - 1
      do i = 2, n - 1
        q(i, j) = 4.1d0 * p(i, j) - p(i - 1, j) - p(i + 1, j) &
                  - p(i, j - 1) - p(i, j + 1)
        pq = pq + p(i, j) * q(i, j)
      end do
    end do
    END
    alpha = rho / pq
    previous = rho
    rho = 0
    NEST(2, reduction(+:rho))
    do j = 2, n - 1
      do i = 2, n - 1
        x(i, j) = x(i, j) + alpha * p(i, j)
        r(i, j) = r(i, j) - alpha * q(i, j)
        rho = rho + r(i, j)**2
      end do
    end do
    END
    beta = rho / previous
    NEST(2,)
    do j = 2, n - 1
      do i = 2, n - 1
        p(i, j) = r(i, j) + beta * p(i, j)
      end do
    end do
    END
  end do
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
