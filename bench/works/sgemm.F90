! C = A B + C / 2 in single precision, where A is N by M.
#include "forms.h"

subroutine sgemm(n, m, c, a, b) bind(c)
  integer, value :: n, m
  real :: c(n, n), a(n, m), b(m, n), total
  integer :: i, j, k
  NEST(2, private(total))
  do j = 1, n
    do i = 1, n
      total = 0
      do k = 1, m
        total = total + a(i, k) * b(k, j)
      end do
      c(i, j) = total + 0.5 * c(i, j)
    end do
  end do
  END
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
