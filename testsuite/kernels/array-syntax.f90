! Whole-array and section assignments, where and sum on assumed-shape arguments
! in one kernels region; every statement can run in parallel.
module fields
  implicit none
contains
  subroutine blend(u, v, total)
    real(8), intent(in) :: u(:, :)
    real(8), intent(out) :: v(:, :), total
    integer :: n
    n = size(u, 1)
    !$acc kernels copyin(u) copyout(v)
    v(:, :) = 0
    v(2:n - 1, :) = u(1:n - 2, :) + u(3:n, :)
    where (v > 200) v = 200
    total = sum(v)
    !$acc end kernels
  end subroutine blend
end module fields

program main
  use fields
  implicit none
  integer, parameter :: n = 96, m = 64
  real(8) :: u(n, m), v(n, m), total, want, cell
  integer :: i, j

  do j = 1, m
    do i = 1, n
      u(i, j) = i + j
    end do
  end do
  call blend(u, v, total)
  want = 0
  do j = 1, m
    do i = 1, n
      cell = min(2 * (i + j), 200)
      if (i == 1 .or. i == n) cell = 0
      if (v(i, j) /= cell) stop 1
      want = want + cell
    end do
  end do
  if (total /= want) stop 2
end program main
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
