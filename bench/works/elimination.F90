! The first M steps of Gaussian elimination, on a matrix with a heavy diagonal.
#include "forms.h"

subroutine elimination(n, m, a) bind(c)
  integer, value :: n, m
  real(8) :: a(n, n)
  integer :: i, j, k
  do k = 1, m
    FLAT()
    do i = k + 1, n
      a(i, k) = a(i, k) / (a(k, k) + n)
    end do
    END
    NEST(2,)
    do j = k + 1, n
      do i = k + 1, n
        a(i, j) = a(i, j) - a(i, k) * a(k, j)
      end do
    end do
    END
  end do
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
