! Each kind of array statement runs in parallel by itself.
! { dg-additional-sources support/twice.f90 }
! { dg-all-parallel }

module works
  use ieee_arithmetic
  use twice_module
  implicit none
contains
  subroutine assignments(a, b, v)
    integer :: a(:, :), b(:, :), v(:), i, j
    integer, allocatable :: fresh(:, :)
    real(8) :: x(size(a, 1), size(a, 2))
    !$acc kernels
    a(2:, :) = a(:n - 1, :) + 1
    a(:, :n - 1) = a(:, 2:) * 2
    v = v(n:1:-1)
    b = transpose(b)
    x = 0
    x = x + merge(a, b, a > b) / 2d0
    fresh = a + int(x)
    where (fresh > 60)
      a = fresh
    elsewhere (b > 20)
      a = -b
    elsewhere
      b = 0
    end where
    where (v(2:) > v(:n - 1)) v(2:) = v(:n - 1)
    forall (i = 1:n, j = 1:n, a(i, j) > 0) a(i, j) = a(j, i)
    forall (i = 1:n) b(i, i) = v(i)
    b(:, 1) = a(v, 2)
    !$acc end kernels
  end subroutine

  subroutine reductions(a, b, v, out)
    integer :: a(:, :), b(:, :), v(:), out(20)
    real(8) :: x(size(a, 1), size(a, 2)), total, most, least, dot, norm
    real :: y(1000), single
    complex(8) :: z(n), inner
    integer :: whole, largest, smallest, number, bits, signs
    logical :: some, every
    x = a - 17.5d0
    y = 2
    z = cmplx(v, a(:, 1), 8)
    !$acc kernels
    whole = sum(a * b, mask=a > 3)
    total = sum(x)
    largest = maxval(a - b)
    smallest = minval(a(2:, 3:) - 9, b(2:, 3:) > 4)
    most = maxval(abs(x - b))
    least = minval(x, mask=b > 9)
    single = maxval(y)
    dot = dot_product(x(:, 1), x(2, :))
    inner = dot_product(z, z(n:1:-1))
    norm = sum(x**2)
    number = count(a > b .and. x > 0)
    signs = product(sign(1, a - b))
    bits = iparity(a * b)
    some = any(a == 2 * b)
    every = all(x < 20)
    !$acc end kernels
    out(:15) = [whole, largest, smallest, number, bits, signs, merge(1, 0, [some, every]), &
                nint(4 * [total, most, least, dot, norm, dble(single), aimag(inner)])]
  end subroutine

  subroutine along_dimensions(a, b, v)
    integer :: a(:, :), b(:, :), v(:)
    integer :: cube(3, n, 5), planes(3, 5)
    real :: x(n, n), y(n), z(n)
    x = a
    x(:, 1) = ieee_value(0.0, ieee_quiet_nan)
    x(1, :) = x(1, 1)
    cube = reshape(a, shape(cube))
    !$acc kernels
    v = sum(a, dim=1)
    b(:, 1) = sum(a, dim=2)
    b(:, 2) = maxval(a, dim=1)
    b(n:1:-1, 3) = minval(a(:, ::3), 2)
    b(:, 4) = count(a > 9, dim=1)
    b(:, 5) = merge(1, 0, any(a == 9, dim=1) .neqv. all(a > 1, dim=2))
    b(:, 6) = maxval(a, 2, a < 2)
    planes = minval(cube, 2)
    y = maxval(x, dim=1)
    z = minval(x, 1, a > 39)
    !$acc end kernels
    b(:, 7) = transfer(y, v)
    b(:, 8) = transfer(z, v)
    b(:3, 9:13) = planes
    ! The library's own answers.
    if (any(b(:, 7:8) /= reshape(transfer([maxval(x, dim=1), minval(x, 1, a > 39)], v), [n, 2])) &
        .or. any(b(:, 6) /= maxval(a, 2, a < 2)) .or. any(planes /= minval(cube, 2)) &
        .or. any(b(n:1:-1, 3) /= minval(a(:, ::3), 2)) .or. any(b(:, 4) /= count(a > 9, 1)) &
        .or. any(b(:, 5) == 1 .neqv. (any(a == 9, 1) .neqv. all(a > 1, 2)))) error stop 1
  end subroutine

  subroutine all_kinds()
    call assignments(pool(:, :, 1), pool(:, :, 2), pool(:, 1, 3))
    call reductions(pool(:, :, 3), pool(:, :, 4), pool(:, 1, 1), pool(:20, 1, 2))
    call along_dimensions(pool(:, :, 3), pool(:, :, 4), pool(:, 2, 1))
  end subroutine
end module

program intrinsics
  use works
  call twice('array statements', all_kinds)
end program

! SPDX-License-Identifier: GPL-3.0-or-later
