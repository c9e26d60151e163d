! A tridiagonal solve in each of N columns, with private arrays of M levels.
#include "forms.h"

! Stock GCC cannot make them private, so it uses the scratch array, as CUDA does.
#ifdef STOCK
#define UPPER(k) scratch(i, k, 1)
#define RIGHT(k) scratch(i, k, 2)
#define PRIVATES private(pivot)
#else
#define UPPER(k) upper(k)
#define RIGHT(k) right(k)
#define PRIVATES private(pivot, upper, right)
#endif

subroutine columns(n, m, x, diagonal, source, scratch) bind(c)
  integer, value :: n, m
  real(8) :: x(n, m), diagonal(n, m), source(n, m), scratch(n, m, 2)
  real(8) :: upper(m), right(m), pivot
  integer :: i, k
  NEST(1, PRIVATES)
  do i = 1, n
    pivot = 1 / (2 + diagonal(i, 1))
    UPPER(1) = -pivot
    RIGHT(1) = source(i, 1) * pivot
    do k = 2, m
      pivot = 1 / (2 + diagonal(i, k) + UPPER(k - 1))
      UPPER(k) = -pivot
      RIGHT(k) = (source(i, k) + RIGHT(k - 1)) * pivot
    end do
    x(i, m) = RIGHT(m)
    do k = m - 1, 1, -1
      x(i, k) = RIGHT(k) - UPPER(k) * x(i, k + 1)
    end do
  end do
  END
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
