! Two private arrays for each of many columns, and a sum into present data.

program columns
  implicit none
  integer, parameter :: n = 20000
  integer :: levels, i, k
  real(8), allocatable :: work(:)
  real(8) :: total(n), sum_of_all
  read *, levels
  allocate (work(levels))
  sum_of_all = 0
  !$acc data create(total) copy(sum_of_all)
  call solve(levels)
  do k = 1, 3
    !$acc parallel loop reduction(+:sum_of_all)
    do i = 1, n
      sum_of_all = sum_of_all + total(i)
    end do
  end do
  !$acc end data
  if (sum_of_all /= 3 * (n * (n + 1d0) / 2 + n)) error stop 1
contains
  subroutine solve(length)
    integer :: length, i
    real(8) :: automatic(length)
    !$acc parallel loop gang vector private(work, automatic)
    do i = 1, n
      work(mod(i, length) + 1) = i
      automatic(length - mod(i, 7)) = 1
      total(i) = work(mod(i, levels) + 1) + automatic(levels - mod(i, 7))
    end do
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
