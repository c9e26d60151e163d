program main
  implicit none
  real(8), allocatable :: cells(:, :)
  allocate(cells(400, 250))
  if (fill_and_sum(cells) /= 1d10 .or. cells(8, 1) /= 15) error stop
contains
  real(8) function fill_and_sum(odd) result(total)
    real(8), intent(out) :: odd(:, :)
    integer :: row, column
    total = 0
    !$acc parallel loop collapse(2) copyout(odd) reduction(+:total)
    do column = 1, size(odd, 2)
      do row = 1, size(odd, 1)
        odd(row, column) = 2 * (row + (column - 1) * size(odd, 1)) - 1
        total = total + odd(row, column)
      end do
    end do
  end function
end program

! SPDX-License-Identifier: GPL-3.0-or-later
