! A time loop of many small kernels: M steps of Maxwell's equations in 2-D.
#include "forms.h"

subroutine fdtd(n, m, ex, ey, hz) bind(c)
  integer, value :: n, m
  real(8) :: ex(n, n), ey(n, n), hz(n, n)
  integer :: i, j, step
  do step = 1, m
    FLAT()
    do i = 1, n
      ey(i, 1) = 0.01d0 * step
    end do
    END
    NEST(2,)
    do j = 2, n
      do i = 1, n
        ey(i, j) = ey(i, j) - 0.5d0 * (hz(i, j) - hz(i, j - 1))
      end do
    end do
    END
    NEST(2,)
    do j = 1, n
      do i = 2, n
        ex(i, j) = ex(i, j) - 0.5d0 * (hz(i, j) - hz(i - 1, j))
      end do
    end do
    END
    NEST(2,)
    do j = 1, n - 1
      do i = 1, n - 1
        hz(i, j) = hz(i, j) &
          - 0.7d0 * (ex(i + 1, j) - ex(i, j) + ey(i, j + 1) - ey(i, j))
      end do
    end do
    END
  end do
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
