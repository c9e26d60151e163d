! One upwind step for M tracers in a cube.
#include "forms.h"

subroutine advection(n, m, new, old, wind) bind(c)
  integer, value :: n, m
  real(4) :: new(n, n, n, m), old(n, n, n, m), wind(n, n, n, 3), u, v, w, change
  integer :: i, j, k, t
  NEST(3, private(u, v, w, change))
  do k = 2, n - 1
    do j = 2, n - 1
      do i = 2, n - 1
        u = wind(i, j, k, 1) - 1
        v = wind(i, j, k, 2) - 1
        w = wind(i, j, k, 3) - 1
        do t = 1, m
          if (u > 0) then
            change = u * (old(i, j, k, t) - old(i - 1, j, k, t))
          else
            change = u * (old(i + 1, j, k, t) - old(i, j, k, t))
          end if
          if (v > 0) then
            change = change + v * (old(i, j, k, t) - old(i, j - 1, k, t))
          else
            change = change + v * (old(i, j + 1, k, t) - old(i, j, k, t))
          end if
          if (w > 0) then
            change = change + w * (old(i, j, k, t) - old(i, j, k - 1, t))
          else
            change = change + w * (old(i, j, k + 1, t) - old(i, j, k, t))
          end if
          new(i, j, k, t) = old(i, j, k, t) - 0.1 * change
        end do
      end do
    end do
  end do
  END
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
