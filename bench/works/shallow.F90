! M steps of damped shallow-water waves, written with array syntax.
#include "forms.h"

subroutine shallow(n, m, h, u, v, flux) bind(c)
  integer, value :: n, m
  real(8) :: h(n, n), u(n, n), v(n, n), flux(n, n)
  integer :: step
  do step = 1, m
    !$acc kernels
    u(2:n, 2:n) = 0.99d0 * u(2:n, 2:n) - 0.1d0 * (h(2:n, 2:n) - h(1:n - 1, 2:n))
    v(2:n, 2:n) = 0.99d0 * v(2:n, 2:n) - 0.1d0 * (h(2:n, 2:n) - h(2:n, 1:n - 1))
    flux(2:n - 1, 2:n - 1) = u(3:n, 2:n - 1) - u(2:n - 1, 2:n - 1) &
                             + v(2:n - 1, 3:n) - v(2:n - 1, 2:n - 1)
    h(2:n - 1, 2:n - 1) = h(2:n - 1, 2:n - 1) - 0.1d0 * flux(2:n - 1, 2:n - 1)
    !$acc end kernels
  end do
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
