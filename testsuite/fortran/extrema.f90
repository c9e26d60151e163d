! maxval, minval, any and all give in a kernels construct what they give on the
! host, for NaNs, infinities, masks and empty arrays too.
program main
  use, intrinsic :: ieee_arithmetic
  implicit none
  real :: a(40, 30), device(7), host(7)
  logical :: mask(40, 30), tests(2)
  integer :: round, n, k
  do round = 1, 6
    a = reshape([(mod(37 * k, 101) - 50, k = 1, 1200)], shape(a))
    mask = a > 3
    n = merge(0, 40, round == 2)
    if (round == 3) a(1:7, :) = ieee_value(1.0, ieee_quiet_nan)
    if (round == 4) a = ieee_value(1.0, ieee_quiet_nan)
    if (round == 5) a = ieee_value(1.0, ieee_negative_inf)
    if (round == 6) mask = .false.
    !$acc kernels ! { dg-parallel }
    device(1) = maxval(a(1:n, 1))
    device(2) = minval(a(1:n, :))
    device(3) = maxval(a(1:n, 2), mask(1:n, 2))
    device(4) = minval(abs(a), mask)
    device(5) = maxval(a) - minval(a(:, 3))
    device(6) = maxval(a(1:n, 1) - minval(a(1:n, :)))
    device(7) = minval(a, round > 1)
    tests(1) = any(mask(1:n, :))
    tests(2) = all(a(1:n, 1) < 60)
    !$acc end kernels
    host = [maxval(a(1:n, 1)), minval(a(1:n, :)), &
            maxval(a(1:n, 2), mask(1:n, 2)), minval(abs(a), mask), &
            maxval(a) - minval(a(:, 3)), &
            maxval(a(1:n, 1) - minval(a(1:n, :))), minval(a, round > 1)]
    if (any(device /= host .and. (device == device .or. host == host))) stop 1
    if (tests(1) .neqv. any(mask(1:n, :))) stop 2
    if (tests(2) .neqv. all(a(1:n, 1) < 60)) stop 3
  end do
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
