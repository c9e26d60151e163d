! Type-bound calls in the bounds of a combined construct go by the dynamic type.
! { dg-all-parallel }
module meshes
  implicit none
  type mesh
  contains
    procedure :: width => narrow
  end type mesh
  type, extends(mesh) :: fine_mesh
  contains
    procedure :: width => wide
  end type fine_mesh
  type, extends(mesh) :: patch
  end type patch
contains
  pure integer function narrow(this)
    class(mesh), intent(in) :: this
    narrow = 10
  end function narrow
  pure integer function wide(this)
    class(fine_mesh), intent(in) :: this
    wide = 30
  end function wide
  subroutine fill(outer, inner, a)
    class(patch) :: outer
    class(mesh) :: inner
    integer :: a(:, :), i, j
    !$acc parallel loop collapse(2)
    do j = 1, outer%width()
      do i = 2, inner%width()
        a(i, j) = 1
      end do
    end do
  end subroutine fill
end module meshes

program main
  use meshes
  implicit none
  integer :: a(40, 40)
  a = 0
  call fill(patch(), fine_mesh(), a)
  if (sum(a) /= 290 .or. a(30, 10) /= 1) stop 1
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
