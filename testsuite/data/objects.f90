! Every way in which gfortran holds data, in data clauses.  Each is copied in,
! spoiled on the host, and copied back.
! { dg-devices sim nvidia }
module objects
  use iso_c_binding
  use openacc
  implicit none
  type base
    integer :: first = 1
  end type base
  type, extends(base) :: derived
    integer :: second = 2
  end type derived
  type bag
    character(:), allocatable :: label
    integer, allocatable :: count, cell(:)
  end type bag
contains
  subroutine shaped(a, low)
    integer :: low, a(low:, :)
    !$acc data copy(a(low + 1:, 2:3))
    a = -1
    !$acc end data
  end subroutine shaped

  subroutine sized(a, b, n)
    integer :: n, a(0:n, *), b(2:n + 2, 2)
    !$acc data copy(a(:, 2:3), b)
    a(:, 1:4) = -1
    b = -1
    !$acc end data
  end subroutine sized

  subroutine optionals(a, b, c, d)
    integer, optional :: a(:), b, c(3)
    integer, optional, allocatable :: d(:)
    !$acc data copy(a, b, c, d)
    if (present(a)) a = -1
    if (present(d)) d = -1
    !$acc host_data use_device(a, d)
    call none_or_both(a, d)
    !$acc end host_data
    !$acc end data
  end subroutine optionals

  subroutine none_or_both(a, d)
    integer, optional :: a(:), d(:)
    if (present(a) .neqv. present(d)) stop 20
  end subroutine none_or_both

  subroutine strings(one, many)
    character(*) :: one, many(:)
    !$acc data copy(one, many)
    one = ''
    many = ''
    !$acc end data
  end subroutine strings

  subroutine polymorphic(one, many)
    class(base) :: one, many(:)
    !$acc data copy(one, many)
    select type (one)
    type is (derived)
      one%second = -1
    end select
    many%first = -1
    !$acc end data
  end subroutine polymorphic

  subroutine any_rank(a)
    integer :: a(..)
    !$acc enter data copyin(a)
  end subroutine any_rank

  integer(c_intptr_t) function address(a)
    integer, target :: a(*)
    address = transfer(c_loc(a), address)
  end function address

  integer(c_intptr_t) function device_address(a)
    integer :: a(:)
    !$acc host_data use_device(a)
    device_address = address(a)
    !$acc end host_data
  end function device_address
end module objects

program main
  use objects
  implicit none
  integer :: grid(4, 4), want(4, 4), pair(4, 2), row(5), one, two(2)
  integer, allocatable :: heap(:), none(:)
  integer, pointer :: firsts(:)
  type(derived), target :: records(3)
  class(base), allocatable :: boxed
  type(bag) :: sack
  character(:), allocatable :: text
  character(3) :: words(2)
  integer(c_intptr_t) :: seen
  common /block/ one, two

  grid = 1; want = -1; want(2:, 2:3) = 1
  call shaped(grid, 7)
  if (any(grid /= want)) stop 1
  grid = 1; want = 1; want(4:1:-2, :) = -1; want(2, 2:3) = 1
  call shaped(grid(4:1:-2, :), 0)
  if (any(grid /= want)) stop 2
  grid = 1; pair = 1; want = -1; want(:, 2:3) = 1
  call sized(grid, pair, 3)
  if (any(grid /= want) .or. any(pair /= 1)) stop 3

  row = 1; heap = [1, 2, 3]
  call optionals()
  call optionals(a=row, d=heap)
  if (any(row /= 1) .or. any(heap /= [1, 2, 3])) stop 4

  text = 'deferred'; words = ['abc', 'def']
  call strings(text, words)
  sack%label = 'component'; sack%count = 3; sack%cell = [4, 5]
  one = 1; two = 2
  !$acc data copy(text, none, sack%label, sack%count, sack%cell(2:), /block/)
  text(:) = ''; sack%label(:) = ''; sack%count = 0; sack%cell(:) = 0
  one = 0; two = 0
  !$acc end data
  if (text /= 'deferred' .or. any(words /= ['abc', 'def'])) stop 5
  if (sack%label /= 'component' .or. sack%count /= 3) stop 6
  if (any(sack%cell /= [0, 5]) .or. one /= 1 .or. any(two /= 2)) stop 7

  allocate(derived :: boxed)
  call polymorphic(boxed, records)
  select type (boxed)
  type is (derived)
    if (boxed%second /= 2 .or. any(records%first /= 1)) stop 8
  end select

  firsts => records%first
  !$acc data copy(firsts)
  records = derived(-1, -1)
  !$acc end data
  if (any(records%first /= 1) .or. any(records%second /= -1)) stop 9

  grid = 1
  call any_rank(grid)
  grid = 2; want = 2; want(1:4:3, 4:2:-2) = 1; want(2, 1) = 1
  !$acc update self(grid(1:4:3, 4:2:-2), grid(2, 1))
  if (any(grid /= want)) stop 10

  !$acc data create(heap)
  !$acc host_data use_device(heap)
  seen = address(heap)
  !$acc end host_data
  if (seen == address(heap) .or. seen /= device_address(heap)) stop 11
  !$acc end data
  !$acc host_data use_device(grid)
  seen = address(grid)
  !$acc end host_data
  if (seen == address(grid) .or. seen /= device_address(grid(:, 1))) stop 12
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
