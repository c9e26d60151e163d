! A 7-point stencil on a cube.
#include "forms.h"

subroutine stencil3d(n, m, new, old) bind(c)
  integer, value :: n, m
  real(8) :: new(n, n, n), old(n, n, n)
  integer :: i, j, k
  NEST(3,)
  do k = 2, n - 1
    do j = 2, n - 1
      do i = 2, n - 1
        new(i, j, k) = 0.4d0 * old(i, j, k) &
          + 0.1d0 * (old(i - 1, j, k) + old(i + 1, j, k) + old(i, j - 1, k) &
                     + old(i, j + 1, k) + old(i, j, k - 1) + old(i, j, k + 1))
      end do
    end do
  end do
  END
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
