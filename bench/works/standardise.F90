! Scale a sample to mean 0 and variance 1: two reductions, then a map.
#include "forms.h"

subroutine standardise(n, m, z, x) bind(c)
  integer, value :: n, m
  real(8) :: z(n), x(n), mean, squares, factor
  integer :: i
  mean = 0
  FLAT(reduction(+:mean))
  do i = 1, n
    mean = mean + x(i)
  end do
  END
  mean = mean / n
  squares = 0
  FLAT(reduction(+:squares))
  do i = 1, n
    squares = squares + (x(i) - mean)**2
  end do
  END
  factor = 1 / sqrt(squares / n)
  FLAT()
  do i = 1, n
    z(i) = (x(i) - mean) * factor
  end do
  END
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
