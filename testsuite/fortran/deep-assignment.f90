! Assignment of a derived type keeps the allocatable components of its left side,
! and a string of deferred length gets its length on the host.
module fields
  implicit none
  type block
    real(8), allocatable :: u(:)
  end type
  type state
    integer :: step
    real(8), allocatable :: grid(:, :), scale, unused(:)
    character(:), allocatable :: name
    type(block) :: edges(2)
    type(block), allocatable :: blocks(:)
  end type
contains
  function doubled(one)
    type(block), intent(in) :: one
    type(block) :: doubled
    doubled%u = 2*one%u
  end function

  subroutine keep(to, from)
    type(block) :: to, from
    to = from
  end subroutine

  subroutine make(one, value)
    type(state) :: one
    integer :: value, i
    one%step = value
    allocate (one%grid(0:9, 7), source=1d0*value)
    one%scale = value
    one%name = repeat(achar(64 + value), 5)
    allocate (one%blocks(3))
    do i = 1, 3
      one%blocks(i)%u = spread(1d0*value + i, 1, 10*i)
    end do
    one%edges = one%blocks(2:3)
  end subroutine
end module

program main
  use fields
  implicit none
  type(block) :: new(40), old(40), own
  type(state) :: now, before, left, right
  character(:), allocatable :: text, same
  real(8), allocatable :: work(:), a(:), b(:), spare(:)
  real(8) :: sums(40)
  integer :: i

  do i = 1, 40
    new(i)%u = spread(1d0*i, 1, 5 + i)
    old(i)%u = 0*new(i)%u
  end do
  !$acc kernels ! { dg-parallel }
  do i = 1, 40
    old(i) = new(i)
  end do
  !$acc end kernels
  call expect(1, 1)

  call make(left, 1)
  call make(right, 2)
  !$acc serial
  left = right
  !$acc end serial
  if (left%scale /= 2 .or. any(left%blocks(3)%u /= 5) .or. any(right%grid /= 2)) stop 30

  !$acc parallel loop ! { dg-parallel }
  do i = 1, 40
    old(i) = doubled(new(i))
  end do
  call expect(2, 2)

  !$acc parallel loop ! { dg-parallel }
  do i = 1, 40
    call keep(old(i), new(i))
  end do
  call expect(1, 3)

  !$acc parallel loop private(own) ! { dg-parallel }
  do i = 1, 40
    own = new(i)
    own%u = 3*own%u
    associate (one => old(i))
      one = own
    end associate
  end do
  call expect(3, 4)

  call make(now, 2)
  call make(before, 1)
  !$acc enter data copyin(before, before%grid)
  !$acc kernels ! { dg-parallel }
  before = now
  !$acc end kernels
  if (before%scale /= 2 .or. before%name /= 'BBBBB') stop 5
  if (any(before%blocks(3)%u /= 5) .or. any(before%edges(1)%u /= 4)) stop 6
  !$acc exit data copyout(before%grid, before)
  if (before%step /= 2 .or. any(before%grid /= 2)) stop 7
  if (lbound(before%grid, 1) /= 0 .or. allocated(before%unused)) stop 8

  same = 'ab'
  !$acc serial
  text = 'first'
  same = same(2:2)//text(1:1)
  !$acc end serial
  if (text /= 'first' .or. len(text) /= 5 .or. same /= 'bf') stop 9

  ! A construct may free what it has allocated, and move what the host has.
  a = [1, 2, 3]
  b = [4, 5, 6]
  !$acc kernels ! { dg-parallel }
  allocate (work(40))
  do i = 1, 40
    work(i) = i
  end do
  sums = work(40:1:-1)
  deallocate (work)
  !$acc end kernels
  if (sums(1) /= 40 .or. allocated(work)) stop 10
  !$acc serial
  call move_alloc(a, spare)
  call move_alloc(b, a)
  call move_alloc(spare, b)
  a(1) = b(3)
  !$acc end serial
  if (any(a /= [3, 5, 6]) .or. any(b /= [1, 2, 3]) .or. allocated(spare)) stop 11
contains
  subroutine expect(factor, code)
    integer :: factor, code
    do i = 1, 40
      if (size(old(i)%u) /= 5 + i .or. any(old(i)%u /= factor*i)) stop code
    end do
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
