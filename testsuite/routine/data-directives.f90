! Data directives in a routine act on the host, and do nothing in device code.
! { dg-all-parallel }

module columns
  implicit none
contains
  subroutine reverse(n, column, source)
    !$acc routine vector
    integer :: n, level
    real :: column(n), source(:), work(n)
    !$acc data present(source) copy(column) create(work)
    !$acc loop vector
    do level = 1, n
      work(level) = source(level)
    end do
    !$acc loop vector
    do level = 1, n
      column(level) = work(n + 1 - level)
    end do
    !$acc end data
  end subroutine

  subroutine shift(column)
    !$acc routine seq
    real :: column(:), pair(2)
    real, allocatable :: step(:)
    !$acc declare present(column) create(step)
    !$acc enter data create(pair)
    allocate(step(2))
    step = 1
    pair = step
    column(1) = column(1) + sum(pair)
    !$acc update device(column)
    !$acc exit data delete(pair)
  end subroutine
end module

program main
  use columns
  implicit none
  real :: field(100, 4), source(100)
  integer :: place
  source = [(place, place = 1, 100)]
  !$acc data copy(field)
  !$acc parallel loop gang
  do place = 1, 4
    call reverse(100, field(:, place), source)
    call shift(field(:, place))
  end do
  !$acc update self(field)
  call shift(field(:, 4))
  !$acc end data
  if (any(field(1, :) /= [102, 102, 102, 104])) stop 1
  if (any(field(100, :) /= 1)) stop 2
end program

! SPDX-License-Identifier: GPL-3.0-or-later
