! Every kind of output in Fortran; see output.sh.
program main
  use, intrinsic :: iso_fortran_env, only: error_unit
  implicit none
  type :: cell
    integer :: id
    real :: mass(2)
  end type cell
  integer, parameter :: n = 64
  real(10) :: x(n)
  integer(16) :: big(n)
  real(8) :: grid(20, 30)
  type(cell) :: cells(n)
  character(12) :: layout
  integer :: i, j, unit, status

  x = [(i + 0.25_10, i = 1, n)]
  big = [(2_16**80 + i, i = 1, n)]
  grid = reshape([(i / 8d0, i = 1, 600)], shape(grid))
  cells = [(cell(i, [i, -i]), i = 1, n)]
  layout = '(a, i4.4)'
  open (newunit=unit, file='file', status='replace')
  !$acc parallel loop copyin(x, big, grid, cells, layout) private(status)
  do i = 1, n
    write (unit, layout) 'row', i
    if (i /= 7) cycle
    print *, x(i), big(i), real(i, 16), cmplx(i, -1, 8), int(i, 1), i > 2
    write (error_unit, '(a, 2i5, es12.4)') 'mass at', i, -i, grid(i, 2)
    print 10, grid(2:20:3, 30:1:-2), (j, j = 1, 3)
    write (*, *, decimal='comma', iostat=status) cells(i), layout(2:i)
    if (status /= 0) error stop
    write (*, '(a)', advance='no') 'one '
    write (*, '(a)') 'line'
    print *, grid
    print *, 1 / 3._16, 0.1_10, (1._16, 2._16)
    flush (error_unit)
    call flush (6)
  end do
  close (unit)
10 format (105f8.3, 3i2)
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
