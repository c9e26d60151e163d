! The intrinsics that gfortran leaves to its library, or to a loop that ends
! early, run in parallel and give the library's answers.

module works
  use ieee_arithmetic
  implicit none
  integer, parameter :: n = 45, m = 37
contains
  subroutine shapes(a, b, v, along)
    real(8) :: a(:, :), b(:, :), v(:)
    integer :: along
    real(8) :: c(n, n), d(n, m), e(n, m), f(m, n), w(m), x(n), cube(n, 2, m)
    real(8), allocatable :: fresh(:, :)
    logical :: linked(n, n)
    !$acc kernels ! { dg-parallel }
    c = matmul(a, b) + matmul(a, transpose(a))
    w = 2 * matmul(v, a)
    x = 2 * matmul(a, w)
    fresh = matmul(b, a)
    linked = matmul(a > 8, b > 8)
    d = a * spread(v, 2, m) + cshift(a, -50, along)
    e = eoshift(a, 2) - eoshift(a, -3, 7d0, 2)
    cube = spread(a, along, 2)
    f = reshape(a, [m, n])
    !$acc end kernels
    if (any(c /= matmul(a, b) + matmul(a, transpose(a))) .or. any(w /= 2 * matmul(v, a))) error stop 1
    if (any(x /= 2 * matmul(a, w)) .or. any(fresh /= matmul(b, a))) error stop 2
    if (any(linked .neqv. matmul(a > 8, b > 8))) error stop 3
    if (any(d /= a * spread(v, 2, m) + cshift(a, -50, along))) error stop 4
    if (any(e /= eoshift(a, 2) - eoshift(a, -3, 7d0, 2))) error stop 5
    if (any(cube /= spread(a, along, 2)) .or. any(f /= reshape(a, [m, n]))) error stop 6
  end subroutine

  ! The host gives an allocatable its shape, and the result goes where it lies.
  subroutine allocatables(a, b, k)
    real(8) :: a(:, :), b(:, :)
    real(8), allocatable :: c(:, :), v(:)
    integer :: k, step
    !$acc kernels ! { dg-parallel }
    c = matmul(a, b(:, :k))
    v = matmul(a, b(:, k))
    !$acc end kernels
    if (any(shape(c) /= [n, k]) .or. any(c(:, k) /= v) .or. v(2) /= sum(a(2, :) * b(:, k))) error stop 11
    !$acc kernels ! { dg-parallel }
    c = cshift(a + 1, k, 2)
    !$acc end kernels
    if (any(shape(c) /= [n, m]) .or. c(n, 1) /= a(n, k + 1) + 1) error stop 12
    !$acc enter data create(c)
    !$acc kernels ! { dg-parallel }
    do step = 1, 3
      c = spread(step * v, 2, m)
    end do
    !$acc end kernels
    !$acc exit data copyout(c)
    if (any(c(:, m) /= 3 * v)) error stop 13
  end subroutine

  subroutine locations(a, v, keys, mask)
    real(8) :: a(:, :), v(:)
    integer :: keys(:)
    logical :: mask(:, :)
    integer :: at(9), columns(size(a, 2)), rows(size(a, 1))
    !$acc kernels
    at(1:2) = maxloc(a)
    at(3:4) = minloc(a, mask)
    at(5) = maxloc(v, 1)
    at(6) = minloc(v, 1, mask(:, 1))
    at(7) = maxloc(keys, 1, back=.true.)
    at(8:8) = minloc(keys, mask(:, 2))
    at(9) = minloc(v, 1, back=.true.)
    columns = maxloc(a, 1)
    rows = minloc(a, 2, mask)
    !$acc end kernels
    if (any(at(:4) /= [maxloc(a), minloc(a, mask)])) error stop 7
    if (any(at(5:) /= [maxloc(v), minloc(v, mask(:, 1)), maxloc(keys, back=.true.), &
                       minloc(keys, mask(:, 2)), minloc(v, back=.true.)])) error stop 8
    if (any(columns /= maxloc(a, 1)) .or. any(rows /= minloc(a, 2, mask))) error stop 9
  end subroutine

  subroutine norm(x)
    real :: x(:), length
    !$acc kernels ! { dg-parallel }
    length = norm2(x)
    !$acc end kernels
    if (.not. abs(length - norm2(dble(x))) <= 1e-5 * length) error stop 10
  end subroutine
end module

program library
  use works
  real(8) :: a(n, m), b(m, 2 * n), special(3)
  integer :: i, keys(n)
  a = reshape([(mod(i * 7919, 11), i = 1, n * m)], shape(a))
  b = reshape([(mod(i * 31, 13), i = 1, 2 * n * m)], shape(b))
  keys = nint(a(:, 3))
  call shapes(a, b(:, ::2), a(:, 2), 2)
  call allocatables(a, b, 5)
  call locations(a, a(:, 5), keys, a > 3)
  call locations(a, a(:, 5), keys, a > 99)
  call locations(a(:0, :), a(:0, 5), keys(:0), a(:0, :) > 3)
  special = [ieee_value(1d0, ieee_quiet_nan), ieee_value(1d0, ieee_negative_inf), &
             ieee_value(1d0, ieee_positive_inf)]
  keys = huge(1)
  do i = 1, 3
    b = special(1)
    b(9:, 3:) = special(i)
    call locations(b(:, :m), b(:, 4), keys(:m), a(:m, :) > 3)
  end do
  do i = -36, 36, 6
    call norm(real(a(:, 1)) * 10.0**i)
  end do
  call norm([1e-30, 1.0, 1e12, 3e11])
end program

! SPDX-License-Identifier: GPL-3.0-or-later
