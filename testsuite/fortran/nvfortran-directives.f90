! Directives beyond the standard that programs for nvfortran hold.
! { dg-all-parallel }

program main
  implicit none
  integer :: field(70, 9, 50), sums(70, 9), column, total, i, j, k

  !$acc parallel loop collapse(3) copyout(field) &
  !$acc ! Nothing more.
  do k = 1, 50
    do j = 1, 9
      do i = 1, 70
        field(i, j, k) = i + j + k
      end do
    end do
  end do
  !$acc compare(field, sums(:, 1))

  total = 0
  !$acc parallel loop gang reduction(+:total)
  do j = 1, 9
    !$acc loop vector reduction(+:total) private(column)
    do i = 1, 70
      column = 0
      !$acc loop vector reduction(+:column) ! { dg-warning "not standard" }
      do k = 1, 50
        column = column + field(i, j, k)
      end do
      sums(i, j) = column
      total = total + column
    end do
  end do
  if (any(sums /= sum(field, 3)) .or. total /= sum(field)) stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
