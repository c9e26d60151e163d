! Fortran's scans and searches, as loops and as intrinsics, and its comparisons of strings.
program scans
  implicit none
  integer, parameter :: rows = 70, columns = 90, n = rows * columns
  integer :: grid(rows, columns), line(n), spread_out(rows, columns), i, kept, first
  integer :: at(2), last(2), in_rows(rows)
  integer, allocatable :: packed(:)
  logical :: mask(rows, columns)
  character(6) :: names(n)
  real(8) :: extra, levels(n)
  logical, volatile :: heating

  line = [(mod(i * 37, 1009), i = 1, n)]
  grid = reshape(line, shape(grid))
  mask = mod(grid, 3) == 0
  allocate(packed(count(mask)))
  !$acc kernels ! { dg-parallel }
  packed = pack(grid, mask)
  !$acc end kernels
  if (any(packed /= pack(grid, mask))) stop 1
  !$acc kernels ! { dg-parallel }
  spread_out = unpack(packed, mask, -1)
  !$acc end kernels
  if (any(spread_out /= merge(grid, -1, mask))) stop 2
  !$acc kernels ! { dg-parallel }
  at = findloc(grid, 12, mask=mask)
  last = findloc(grid, 12, back=.true.)
  in_rows = findloc(grid, 12, dim=2)
  !$acc end kernels
  if (any(at /= findloc(grid, 12)) .or. any(last /= findloc(grid, 12, back=.true.))) stop 3
  if (any(in_rows /= findloc(grid, 12, dim=2))) stop 4

  first = 0
  !$acc kernels ! { dg-parallel }
  do i = 1, n
    if (line(i) == 1008) then
      first = i
      exit
    end if
  end do
  !$acc end kernels
  if (first /= findloc(line, 1008, dim=1)) stop 5

  kept = 0
  !$acc kernels ! { dg-parallel }
  do i = 1, n
    if (line(i) > 1000) then
      kept = kept + 1
      packed(kept) = i
    end if
  end do
  !$acc end kernels
  if (kept /= count(line > 1000) .or. any(packed(:kept) /= pack([(i, i = 1, n)], line > 1000))) stop 6

  names = merge('sea   ', 'seabed', line > 500)
  !$acc kernels ! { dg-parallel }
  do i = 1, n
    if (trim(names(i)) == 'sea') line(i) = -1
  end do
  !$acc end kernels
  if (any(line == -1 .neqv. names == 'sea')) stop 7

  do kept = 0, 1
    heating = kept == 1
    call heat(heating)
  end do
contains
  ! A scalar that is set in all iterations, or in none.
  subroutine heat(is_on)
    logical, value :: is_on
    integer :: i
    extra = 5
    !$acc parallel loop ! { dg-parallel }
    do i = 1, n
      if (is_on) extra = 2 * line(i)
      levels(i) = extra
    end do
    if (any(levels /= merge(2 * line, 5, is_on))) stop 8
    !$acc kernels ! { dg-parallel }
    do i = 1, n
      if (is_on) extra = 3 * line(i)
      levels(i) = extra
    end do
    !$acc end kernels
    if (any(levels /= merge(3 * line, 5, is_on)) .or. extra /= levels(n)) stop 9
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
