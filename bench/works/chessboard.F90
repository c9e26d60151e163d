! M sweeps of over-relaxation, on the red points and then on the black.
#include "forms.h"

subroutine chessboard(n, m, u, f) bind(c)
  integer, value :: n, m
  real(8) :: u(n, n), f(n, n)
  integer :: i, j, half
  do half = 1, 2 * m
    OUTER()
    do j = 2, n - 1
      INNER()
      do i = 2 + mod(j + half, 2), n - 1, 2
        u(i, j) = 0.3d0 * (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1) &
                           - f(i, j)) - 0.2d0 * u(i, j)
      end do
    end do
    END
  end do
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
