! Regions in OpenMP threads see each thread's own variables.
! { dg-options "-fopenmp" } { dg-all-parallel }
program main
  implicit none
  integer, parameter :: n = 50000, parts = 3
  integer :: part, item, offset, totals(parts)
  integer, allocatable :: cells(:, :), own(:)
  common /place/ offset

  allocate(cells(n, parts))
  !$omp parallel do default(none) shared(cells, totals) private(offset, own, item)
  do part = 1, parts
    offset = 10 * part
    allocate(own(n))
    !$acc data create(own)
    !$acc parallel loop
    do item = 1, n
      own(item) = offset
    end do
    !$acc kernels copyout(cells(:, part))
    cells(:, part) = own + 1
    !$acc end kernels
    !$acc end data
    totals(part) = total(cells(:, part))
    deallocate(own)
  end do
  if (any(totals /= [11, 21, 31] * n)) error stop
contains
  integer function total(values)
    integer, intent(in) :: values(:)
    integer :: at
    total = 0
    !$omp task default(none) shared(total, values) private(at)
    !$acc parallel loop reduction(+:total)
    do at = 1, size(values)
      total = total + values(at)
    end do
    !$omp end task
    !$omp taskwait
  end function
end program

! SPDX-License-Identifier: GPL-3.0-or-later
