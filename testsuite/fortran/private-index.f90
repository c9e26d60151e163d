! A private clause may name loop indices, even outer ones and dummies, and
! what is set between them.  A polymorphic array in a clause leaves the scalars
! of its class alone.
! { dg-all-parallel }
module grids
  implicit none
  type cell
    integer :: value
  end type cell
  class(cell), allocatable :: one, many(:, :)
contains
  subroutine fill(a, i)
    integer :: a(10, 10), i, j, base
    !$acc parallel loop collapse(force:2) private(i, j, base) copyout(a)
    do j = 1, 10
      base = 10 * j
      do i = 1, 10
        a(i, j) = base + i
      end do
    end do
    !$acc kernels
    !$acc loop independent
    do j = 1, 10
      !$acc loop independent private(i, j)
      do i = 1, 10
        a(i, j) = a(i, j) + j
        a(i, j) = a(i, j) - (a(i, j) - i) / 11
      end do
    end do
    !$acc end kernels
    !$acc enter data copyin(many)
  end subroutine fill
end module grids

program main
  use grids
  implicit none
  integer :: a(10, 10), scratch, k
  allocate(one, many(2, 3))
  call fill(a, scratch)
  if (any(reshape(a, [100]) /= [(k + 10, k = 1, 100)])) stop 1
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
