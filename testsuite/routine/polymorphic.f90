! What needs a type's table: deferred bindings, tests of the type, polymorphic
! arrays and default values.  A call on a known type is direct, so 'kernels' sees
! that it is independent.  { dg-all-parallel }
module shapes
  implicit none
  type, abstract :: shape
    integer :: id = 7
  contains
    procedure(area_of), deferred :: area
    procedure :: twice
    procedure, nopass :: sides => no_sides
  end type
  abstract interface
    pure real(8) function area_of(s)
      import
      class(shape), intent(in) :: s
    end function
  end interface
  type, extends(shape) :: circle
    real(8) :: r = 2
  contains
    procedure :: area => circle_area
  end type
  type, extends(shape) :: rect
    real(8) :: w=1, h=1
    real(8), allocatable :: extra(:)
  contains
    procedure :: area => rect_area
    procedure, nopass :: sides => four
  end type
  type, extends(rect) :: square
  end type
  type box
    class(shape), pointer :: p => null()
  end type
contains
  pure real(8) function circle_area(s)
    class(circle), intent(in) :: s
    circle_area = 3*s%r**2
  end function
  pure real(8) function rect_area(s)
    class(rect), intent(in) :: s
    rect_area = s%w*s%h + sum(s%extra)
  end function
  pure real(8) function twice(s)
    class(shape), intent(in) :: s
    twice = 2*s%area()
  end function
  pure integer function no_sides()
    no_sides = 0
  end function
  pure integer function four()
    four = 4
  end function
  subroutine reset(c)
    class(circle), intent(out) :: c
  end subroutine
  subroutine areas(c, out)
    class(shape) :: c(:)
    real(8) out(:)
    integer i
    !$acc parallel loop
    do i = 1, size(c)
      out(i) = c(i)%twice()
    end do
  end subroutine
end module
program main
  use shapes
  implicit none
  integer, parameter :: n = 300
  type(box) :: b(n)
  type(circle), target :: cs(n)
  type(rect), target :: rs(n)
  type(square), target :: ss(n)
  real(8) :: a(n), tot
  integer :: i, k(n)
  do i = 1, n
    cs(i)%r = i; rs(i)%w = i; ss(i)%h = 2*i
    rs(i)%extra = [1,2]; ss(i)%extra = [i]
    select case (mod(i,3))
    case (0); b(i)%p => cs(i)
    case (1); b(i)%p => rs(i)
    case (2); b(i)%p => ss(i)
    end select
  end do
  tot = 0
  !$acc parallel loop reduction(+:tot)
  do i = 1, n
    a(i) = b(i)%p%twice() + b(i)%p%sides()
    tot = tot + b(i)%p%area()
    select type (q => b(i)%p)
    type is (circle); k(i) = 1
    class is (rect); k(i) = 2
    class default; k(i) = 9
    end select
    if (same_type_as(b(i)%p, ss(1))) k(i) = k(i) + 10
    if (extends_type_of(b(i)%p, rs(1))) k(i) = k(i) + 100
  end do
  do i = 1, n
    if (a(i) /= b(i)%p%twice() + b(i)%p%sides()) stop 1
    if (k(i) /= merge(1, merge(102,112,mod(i,3)==1), mod(i,3)==0)) stop 2
    tot = tot - b(i)%p%area()
  end do
  if (tot /= 0) stop 3
  call areas(cs, a)
  if (a(5) /= 150) stop 5
  !$acc parallel loop
  do i = 1, n
    call reset(cs(i))
  end do
  if (any(cs%r /= 2)) stop 6
  !$acc kernels
  do i = 1, n
    a(i) = cs(i)%twice()
  end do
  !$acc end kernels
  if (any(a /= 24)) stop 7
end

! SPDX-License-Identifier: GPL-3.0-or-later
