! A gang's scalar is set inside a vector loop that is shorter than a warp, and then
! decides whether a second vector loop runs; all lanes must agree on its value.
program main
  implicit none
  integer, parameter :: blocks = 90, width = 200
  integer :: seeds(5, blocks), cells(width, blocks), b, i
  logical :: active

  cells = 0
  !$acc parallel loop gang private(active) create(seeds) copy(cells)
  do b = 1, blocks
    active = .false.
    !$acc loop vector
    do i = 1, 5
      active = mod(b, 3) == 0
      seeds(i, b) = i * b
    end do
    if (active) then
      !$acc loop vector
      do i = 1, width
        cells(i, b) = seeds(mod(i, 5) + 1, b)
      end do
    end if
  end do
  do b = 1, blocks
    do i = 1, width
      if (cells(i, b) /= merge((mod(i, 5) + 1) * b, 0, mod(b, 3) == 0)) stop 1
    end do
  end do
end program main
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
