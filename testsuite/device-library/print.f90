! List-directed output has gfortran's layout.
! { dg-output " cell           7   1.75000000     T   3.5000000000000000     \n +1 +2 +3\n row +2\n$" }
program main
  implicit none
  integer :: i, j, list(3), table(50, 2)
  list = [1, 2, 3]
  !$acc parallel loop copyin(list)
  do i = 1, 100
    if (i == 7) then
      print *, 'cell', i, i / 4., i > 2, i / 2d0
      write (*, *) list
    end if
  end do

  ! One of the lanes that share a gang's iteration prints.
  !$acc parallel loop gang copyout(table)
  do i = 1, 2
    if (i == 2) print *, 'row', i
    !$acc loop vector
    do j = 1, 50
      table(j, i) = j
    end do
  end do
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
