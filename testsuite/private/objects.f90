! Private copies of each kind of Fortran object, at each level.
! { dg-all-parallel }

module works
  implicit none
  integer, parameter :: n = 70
  integer :: out(n, n)
  type column
    integer, allocatable :: values(:)
    integer :: scale = 1
  end type
  integer, allocatable :: module_scratch(:)
contains
  subroutine expect(name)
    character(*), intent(in) :: name
    integer :: i, j
    do j = 1, n
      if (any(out(:, j) /= [(j * (n + 1 - i), i = 1, n)])) error stop name
    end do
    out = -1
  end subroutine

  ! Recursion keeps it a call.
  recursive subroutine fill(w, scale, from)
    !$acc routine seq
    integer, intent(inout) :: w(:)
    integer, intent(in) :: scale, from
    integer :: i
    do i = from, min(from + n / 2, size(w))
      w(i) = i * scale
    end do
    if (from == 1) call fill(w, scale, n / 2)
  end subroutine

  subroutine dummies(shaped, explicit, held, size_)
    integer :: size_, shaped(-3:), explicit(size_), automatic(0:size_, 2), i, j
    integer, allocatable :: held(:, :)
    shaped = 99; explicit = 99; automatic = 99; held = 99
    !$acc parallel loop private(shaped, explicit, automatic, held)
    do j = 1, n
      call fill(shaped, j, 1)
      explicit = shaped(:n - 4)
      automatic(1:, 2) = explicit
      held(3, :) = automatic(1:, 2)
      out(:, j) = held(3, n + 4:5:-1)
    end do
    call expect('dummies')
    !$acc parallel loop gang private(shaped, automatic, held)
    do j = 1, n
      !$acc loop vector
      do i = 1, n
        shaped(i - 4) = i * j
        automatic(i, 1) = j
        held(2, i + 4) = -j
      end do
      !$acc loop vector
      do i = 1, n
        out(i, j) = shaped(n - 3 - i) + automatic(n + 1 - i, 1) + held(2, n + 5 - i)
      end do
    end do
    call expect('dummies of a gang')
    if (any(shaped /= 99) .or. any(explicit /= 99) .or. any(automatic /= 99) &
        .or. any(held /= 99)) error stop 'an original changed'
  end subroutine

  subroutine allocatables()
    integer, allocatable :: w(:), later(:), scalar
    integer :: j
    allocate (w(n), scalar, module_scratch(n))
    !$acc parallel loop private(w, later, scalar, module_scratch)
    do j = 1, n
      scalar = j
      call fill(w, scalar, 1)
      allocate (later(n + j))
      later(j + 1:) = w
      module_scratch = later(j + 1:)
      out(:, j) = module_scratch(n:1:-1)
      deallocate (later)
    end do
    call expect('allocatables')
    !$acc parallel loop private(w(1:n))
    do j = 1, n
      call fill(w, j, 1)
      out(:, j) = w(n:1:-1)
    end do
    call expect('a section')
  end subroutine

  subroutine derived_types()
    type(column) :: c, pair(2)
    integer :: j
    allocate (c%values(n), pair(2)%values(n), source=99)
    !$acc parallel loop private(c, pair)
    do j = 1, n
      c%scale = j
      call fill(c%values, c%scale, 1)
      pair(2)%values(:) = c%values
      out(:, j) = pair(2)%values(n:1:-1)
    end do
    call expect('derived types')
    !$acc parallel loop private(c%values)
    do j = 1, n
      call fill(c%values, j, 1)
      out(:, j) = c%values(n:1:-1)
    end do
    call expect('a component')
    if (any(c%values /= 99) .or. c%scale /= 1) error stop 'an original changed'
  end subroutine

  subroutine strings(assumed)
    character(*) :: assumed
    character(n) :: fixed
    character(len(assumed)) :: automatic(2)
    character(:), allocatable :: deferred
    integer :: i, j
    deferred = repeat('x', n)
    !$acc parallel loop private(assumed, fixed, automatic, deferred)
    do j = 1, n
      do i = 1, n
        fixed(i:i) = achar(i)
      end do
      assumed = fixed
      automatic(2) = assumed
      deferred(:) = automatic(2)
      do i = 1, n
        out(n + 1 - i, j) = iachar(deferred(i:i)) * j
      end do
    end do
    call expect('strings')
    if (deferred /= repeat('x', n)) error stop 'an original changed'
  end subroutine

  subroutine first_values(shaped, text, absent)
    integer :: shaped(:), automatic(size(shaped)), i, j
    integer, optional :: absent(:)
    character(*) :: text
    integer, allocatable :: w(:)
    type(column) :: c
    shaped = [(i, i = 1, n)]; automatic = 2; w = shaped; c%values = shaped
    !$acc parallel num_gangs(3) firstprivate(shaped, automatic, w, c, text, absent)
    shaped(2) = shaped(2) + 1; automatic(2) = 3; w(2) = w(2) - 1
    c%values(2) = 2 * c%values(2)
    text(1:1) = 'A'
    !$acc loop gang
    do j = 1, n
      !$acc loop vector
      do i = 1, n
        out(n + 1 - i, j) = j * shaped(i) - merge(j, 0, i == 2) + shaped(2) * w(2) &
          + c%values(2) - automatic(1) - automatic(2) - c%values(2) / 2
        if (text /= 'Abc' .or. present(absent)) out(i, j) = 0
      end do
    end do
    !$acc end parallel
    call expect('first values')
    if (shaped(2) + w(2) + c%values(2) /= 6 .or. text /= 'abc') error stop 'an original changed'
  end subroutine
end module

program objects
  use works
  integer :: space(3 * n), other(n)
  integer, allocatable :: held(:, :)
  character(n) :: text
  allocate (held(2:3, 5:n + 4))
  call dummies(space(2 * n:1:-2), other, held, n)
  call allocatables()
  call derived_types()
  call strings(text)
  text = 'abc'
  call first_values(space(::3), text(:3))
end program

! SPDX-License-Identifier: GPL-3.0-or-later
