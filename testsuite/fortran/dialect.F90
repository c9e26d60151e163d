! What nvfortran accepts around loops and in atomics.
! { dg-options "-fopenmp" }
program main
  use openacc
  implicit none
  integer, parameter :: n = 100
  integer :: grid(n, n), i, j, next, ticket, taken(n)
  integer(8) :: wide
  real(8) :: sums(3)
  type(c_devptr) :: address
  integer, allocatable :: doubled(:, :)
  integer, external :: twice, thrice
  !$acc routine(twice, thrice) seq

  !$omp target teams distribute parallel do &
  !$omp private(i)
  !$acc parallel loop ! { dg-parallel }
  do j = 1, n
    !$omp simd
    do i = 1, n
      grid(i, j) = i
    end do
    !$omp end simd
  end do
  !$omp end target teams distribute parallel do
  !$omp parallel do
  !$acc parallel loop gang ! { dg-parallel }
  !GCC$ unroll 2
  do j = 1, n
    !$acc loop vector shortloop
    !$omp simd
    do i = 1, n
      grid(i, j) = grid(i, j) + n * (j - 1)
    end do
  end do
  if (any(reshape(grid, [n * n]) /= [(i, i = 1, n * n)])) stop 1

  sums = 0
  wide = 0
  next = 1
  taken = 0
  !$acc parallel loop copy(next, wide) ! { dg-parallel }
  do i = 1, n
    !$acc atomic
    sums(1) = sums(1) - i - 1
    !$acc atomic update
    sums(2) = 2 + sums(2) - 0.5
    !$acc atomic
    sums(3) = (sums(3) + 1)
    !$acc atomic
    wide = wide + huge(i) + i
    !$acc atomic capture
    ticket = next
    next = 3 + next - 2
    !$acc end atomic
    taken(ticket) = 1
  end do
  if (any(sums /= [-5150, 150, 100]) .or. any(taken /= 1)) stop 2
  if (wide /= 100_8 * huge(i) + 5050) stop 3

  !$acc parallel loop seq reduction(+:wide) default(none) ! { dg-warning ".next. is in no data clause" }
  do while (next > 1)
    wide = wide - next
    next = next - 1
  end do
  if (wide /= 100_8 * huge(i) - 100) stop 5

  address = c_null_devptr
  address = acc_malloc(4 * n)
  call acc_memcpy_to_device(address, grid(1, 2), 4 * n)
  call acc_memcpy_from_device(taken, address, 4 * n)
  call acc_free(address)
  if (any(taken /= grid(:, 2))) stop 4

  allocate(doubled(n, n))
  !$acc data copyin(grid(n, n)) copyout(doubled(n, n))
  !$acc parallel loop present(grid, doubled) ! { dg-parallel }
  do j = 1, n
    doubled(:, j) = twice(grid(1, j)) + thrice(j)
  end do
  call acc_present_dump()
  !$acc end data
  if (doubled(5, 2) /= 2 * (n + 1) + 6) stop 6
  call acc_clear_freelists()
  if (acc_get_free_memory() < 1 .or. acc_get_free_memory() > acc_get_memory()) stop 7
  if (twice(transfer(21, 1.0)) /= 42) stop 8 ! { dg-warning "Type mismatch" }
end program main

integer function twice(k)
  twice = 2 * k
end function twice

integer function thrice(k)
  thrice = 3 * k
end function thrice

! SPDX-License-Identifier: GPL-3.0-or-later
