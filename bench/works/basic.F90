! The basic works in Fortran.
#include "forms.h"

subroutine empty(n, m, a) bind(c)
  integer, value :: n, m
  real(8) :: a(n)
  integer :: i
  FLAT()
  do i = 1, n
    a(i) = 0
  end do
  END
end subroutine

subroutine triad(n, m, a, b, c) bind(c)
  integer, value :: n, m
  real(8) :: a(n), b(n), c(n)
  integer :: i
  FLAT()
  do i = 1, n
    a(i) = b(i) + 0.4d0 * c(i)
  end do
  END
end subroutine

subroutine saxpy(n, m, y, x) bind(c)
  integer, value :: n, m
  real :: y(n), x(n)
  integer :: i
  FLAT()
  do i = 1, n
    y(i) = y(i) + 0.4 * x(i)
  end do
  END
end subroutine

subroutine dot(n, m, result, a, b) bind(c)
  integer, value :: n, m
  real(8) :: result, a(n), b(n), total
  integer :: i
  total = 0
  FLAT(reduction(+:total))
  do i = 1, n
    total = total + a(i) * b(i)
  end do
  END
  result = total
end subroutine

subroutine stencil(n, m, new, old) bind(c)
  integer, value :: n, m
  real(8) :: new(n, m), old(n, m)
  integer :: i, j
  NEST(2,)
  do j = 2, m - 1
    do i = 2, n - 1
      new(i, j) = 0.2d0 * (old(i, j) + old(i - 1, j) + old(i + 1, j) &
                           + old(i, j - 1) + old(i, j + 1))
    end do
  end do
  END
end subroutine

subroutine dgemm(n, m, c, a, b) bind(c)
  integer, value :: n, m
  real(8) :: c(n, n), a(n, n), b(n, n), total
  integer :: i, j, k
  NEST(2, private(total))
  do j = 1, n
    do i = 1, n
      total = 0
      do k = 1, n
        total = total + b(i, k) * a(k, j)
      end do
      c(i, j) = total
    end do
  end do
  END
end subroutine

subroutine nbody(n, m, ax, ay, az, x, y, z, mass) bind(c)
  integer, value :: n, m
  real :: ax(n), ay(n), az(n), x(n), y(n), z(n), mass(n)
  real :: fx, fy, fz, dx, dy, dz, inverse, pull
  integer :: i, j
  FLAT(private(fx, fy, fz, dx, dy, dz, inverse, pull))
  do i = 1, n
    fx = 0
    fy = 0
    fz = 0
    do j = 1, n
      dx = x(j) - x(i)
      dy = y(j) - y(i)
      dz = z(j) - z(i)
      inverse = 1 / sqrt(dx * dx + dy * dy + dz * dz + 0.01)
      pull = mass(j) * inverse * inverse * inverse
      fx = fx + dx * pull
      fy = fy + dy * pull
      fz = fz + dz * pull
    end do
    ax(i) = fx
    ay(i) = fy
    az(i) = fz
  end do
  END
end subroutine

subroutine maths_double(n, m, y, x) bind(c)
  integer, value :: n, m
  real(8) :: y(n), x(n)
  integer :: i
  FLAT()
  do i = 1, n
    y(i) = exp(x(i)) + log(x(i)) + sin(x(i)) + x(i)**1.7d0
  end do
  END
end subroutine

subroutine maths_float(n, m, y, x) bind(c)
  integer, value :: n, m
  real :: y(n), x(n)
  integer :: i
  FLAT()
  do i = 1, n
    y(i) = exp(x(i)) + log(x(i)) + sin(x(i)) + x(i)**1.7
  end do
  END
end subroutine

! SPDX-License-Identifier: GPL-3.0-or-later
