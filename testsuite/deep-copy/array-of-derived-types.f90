! An array of derived types with components of different bounds, two levels
! deep, and a polymorphic passed object.
! { dg-all-parallel }
module tiles
  implicit none
  type field
    integer, allocatable :: value(:)
    integer, pointer :: scale => null()
  end type field
  type tile
    type(field) :: density
  contains
    procedure :: double
  end type tile
contains
  subroutine double(this)
    class(tile) :: this
    integer :: k
    !$acc parallel loop present(this, this%density%value)
    do k = lbound(this%density%value, 1), ubound(this%density%value, 1)
      this%density%value(k) = 2 * this%density%value(k)
    end do
  end subroutine double
end module tiles

program main
  use tiles
  implicit none
  integer, parameter :: n = 6
  type(tile), allocatable :: mesh(:)
  integer :: t, k

  allocate(mesh(n))
  !$acc enter data copyin(mesh)
  do t = 1, n
    allocate(mesh(t)%density%value(-t:50), mesh(t)%density%scale)
    mesh(t)%density%value = 1
    mesh(t)%density%scale = t
    !$acc enter data copyin(mesh(t)%density%value, mesh(t)%density%scale)
  end do
  !$acc parallel loop gang present(mesh)
  do t = 1, n
    !$acc loop vector
    do k = lbound(mesh(t)%density%value, 1), 50
      mesh(t)%density%value(k) = k * mesh(t)%density%scale
    end do
  end do
  do t = 1, n
    call mesh(t)%double()
    !$acc exit data copyout(mesh(t)%density%value) delete(mesh(t)%density%scale)
  end do
  !$acc exit data copyout(mesh)
  do t = 1, n
    if (any(mesh(t)%density%value /= [(2 * k * t, k = -t, 50)])) stop 1
  end do
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
