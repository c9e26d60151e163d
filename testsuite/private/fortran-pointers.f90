! A private pointer that is associated gets a target of its own, which
! firstprivate fills.  "=>" in the construct aims it at shared data.
! { dg-options "-fcray-pointer" }
! { dg-all-parallel }
module shapes
  implicit none
  integer, parameter :: n = 40, m = 70
  type cell
    integer :: id
    integer, allocatable :: list(:)
  end type
  type, extends(cell) :: heavy_cell
    integer :: weight
  end type
  type holder
    integer, pointer :: row(:), one
  end type
  integer, target :: grid(n, m)
contains
  subroutine expect(base, code)
    integer :: base, code, j, k
    do j = 1, m
      if (any(grid(:, j) /= [(base + 100*j + k, k = n, 1, -1)])) stop code
    end do
    grid = 0
  end subroutine

  subroutine aim(view, j)
    integer, pointer :: view(:)
    integer :: j
    view => grid(:, j)
  end subroutine

  subroutine dummies(work, one)
    integer, pointer :: work(:), one, never_set(:)
    integer :: j, k
    !$acc parallel loop private(work, one)
    do j = 1, m
      one = 100*j
      work = [(one + k, k = 1, n)]
      grid(:, j) = work(n:1:-1)
    end do
    call expect(0, 1)
    !$acc parallel loop private(never_set) copy(grid)
    do j = 1, m
      call aim(never_set, j)
      never_set = [(100*j + k, k = n, 1, -1)]
    end do
    call expect(0, 2)
  end subroutine
end module

program main
  use shapes
  implicit none
  integer, pointer :: work(:), one
  integer, target :: pool(2*n), number
  integer, allocatable :: counter
  type(cell), pointer :: record
  class(cell), pointer :: some
  type(holder) :: both
  integer :: j, k, column(n)
  pointer(address, column)

  pool = 7
  number = 5
  work => pool(1:n)
  one => number
  call dummies(work, one)

  ! Scratch in some iterations, an alias in the others.
  work => pool(2*n:1:-2)
  !$acc parallel loop gang private(work) copy(grid)
  do j = 1, m
    if (mod(j, 2) == 0) work => grid(n:1:-1, j)
    !$acc loop vector
    do k = 1, n
      work(k) = 100*j + k
    end do
    if (mod(j, 2) == 1) grid(:, j) = work(n:1:-1)
  end do
  call expect(0, 3)

  !$acc parallel num_gangs(m) firstprivate(work)
  !$acc loop gang
  do j = 1, m
    grid(:, j) = [(work(k) + 100*j + k, k = n, 1, -1)]
  end do
  work = 0
  !$acc end parallel
  call expect(7, 4)

  both = holder(pool(1:n), number)
  !$acc parallel loop private(both%row, both%one)
  do j = 1, m
    both%one = 100*j
    both%row = [(both%one + k, k = 1, n)]
    grid(:, j) = both%row(n:1:-1)
  end do
  call expect(0, 6)
  if (any(pool /= 7) .or. number /= 5) stop 7

  ! A Cray pointee follows the construct's own pointer, or else the host's.
  !$acc parallel loop private(address) copy(grid)
  do j = 1, m
    address = loc(grid(1, j))
    column = [(100*j + k, k = n, 1, -1)]
  end do
  call expect(0, 8)
  do j = 1, m
    address = loc(grid(1, j))
    !$acc parallel loop
    do k = 1, n
      column(k) = 100*j + n + 1 - k
    end do
  end do
  call expect(0, 9)
end program

! SPDX-License-Identifier: GPL-3.0-or-later
