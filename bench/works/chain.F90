! Four stencils in a row, each reading the one before through a temporary.
#include "forms.h"

subroutine chain(n, m, result, u) bind(c)
  integer, value :: n, m
  real(8) :: result(n, m), u(n, m)
  real(8), allocatable :: curved(:, :), east(:, :), north(:, :)
  integer :: i, j
  allocate(curved(n, m), east(n, m), north(n, m))
  !$acc data create(curved, east, north)
  NEST(2,)
  do j = 2, m - 1
    do i = 2, n - 1
      curved(i, j) = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1) - 4 * u(i, j)
    end do
  end do
  END
  NEST(2,)
  do j = 3, m - 2
    do i = 2, n - 2
      east(i, j) = (curved(i + 1, j) - curved(i, j)) * (u(i + 1, j) + u(i, j))
    end do
  end do
  END
  NEST(2,)
  do j = 2, m - 2
    do i = 3, n - 2
      north(i, j) = (curved(i, j + 1) - curved(i, j)) * (u(i, j + 1) + u(i, j))
    end do
  end do
  END
  NEST(2,)
  do j = 3, m - 2
    do i = 3, n - 2
      result(i, j) = u(i, j) - 0.01d0 * (east(i, j) - east(i - 1, j) &
                                         + north(i, j) - north(i, j - 1))
    end do
  end do
  END
  !$acc end data
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
