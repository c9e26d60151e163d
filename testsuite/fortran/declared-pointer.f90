! A file that only uses a module allocates through its declared pointer.
! { dg-additional-sources support/pointers.f90 } { dg-all-parallel }
program main
  use pointers
  implicit none
  integer :: k, way
  integer, pointer :: alias(:)
  integer, allocatable :: next(:)
  allocate(cells(300))
  !$acc parallel loop present(cells)
  do k = 1, 300
    cells(k) = k
  end do
  !$acc update self(cells)
  if (sum(cells) /= 45150) stop 1
  deallocate(cells)

  ! Under any name, it leaves no copy for the next array at that address.
  do way = 1, 2
    allocate(cells(300))
    cells = 7
    !$acc update device(cells)
    alias => cells
    if (way == 1) deallocate(alias)
    if (way == 2) call release(cells)
    nullify(cells)
    allocate(next(300), source=1)
    !$acc parallel loop copy(next)
    do k = 1, 300
      next(k) = next(k) + 1
    end do
    if (any(next /= 2)) stop 2
    deallocate(next)
  end do
contains
  subroutine release(array)
    integer, pointer :: array(:)
    deallocate(array)
  end subroutine
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
