! Declared data, routines and a region, for mixed-main.f90.
module field
  implicit none
  real(8), allocatable :: weights(:)
  !$acc declare create(weights)
contains
  subroutine set_weights(count)
    integer :: count, i
    allocate(weights(count))
    !$acc parallel loop
    do i = 1, count
      weights(i) = i
    end do
  end subroutine

  subroutine weigh(column)
    !$acc routine vector
    real(8) :: column(:)
    integer :: i
    !$acc loop vector
    do i = 1, size(column)
      column(i) = column(i) * weights(i)
    end do
  end subroutine
end module

! SPDX-License-Identifier: GPL-3.0-or-later
