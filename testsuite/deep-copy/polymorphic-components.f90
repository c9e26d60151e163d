! Components are found in an array whose elements are larger than their declared
! type, and a private record takes a copy of two levels of them.
program main
  implicit none
  type grid
    real(8), allocatable :: w(:)
  end type
  type, extends(grid) :: viscous
    real(8) :: nu = 2
  end type
  type level
    type(grid), allocatable :: grids(:)
  end type
  class(grid), allocatable :: mixed(:)
  type(level) :: levels(4)
  real(8) :: sums(4)
  integer :: k

  allocate(viscous :: mixed(300))
  do k = 1, 300
    mixed(k)%w = [0, k]
  end do
  !$acc parallel loop ! { dg-parallel }
  do k = 1, 300
    mixed(k)%w(1) = mixed(k)%w(2) + 1
  end do
  if (any([(mixed(k)%w(1) /= k + 1, k = 1, 300)])) error stop 1

  do k = 1, 4
    allocate(levels(k)%grids(2))
    levels(k)%grids(1)%w = [k, 2]
    levels(k)%grids(2)%w = [3]
  end do
  !$acc kernels
  do k = 1, 4
    block
      type(level) :: own
      own = levels(k)
      sums(k) = sum(own%grids(1)%w)
    end block
  end do
  !$acc end kernels
  if (any(sums /= [3, 4, 5, 6]) .or. levels(2)%grids(1)%w(1) /= 2) error stop 2
end program

! SPDX-License-Identifier: GPL-3.0-or-later
