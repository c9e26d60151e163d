! Each rank sums its share of 1..N on its device.
program ranks
  use mpi
  implicit none
  integer, parameter :: n = 200000
  integer :: rank, count, status, item
  real(8) :: part, total

  call mpi_init(status)
  call mpi_comm_rank(mpi_comm_world, rank, status)
  call mpi_comm_size(mpi_comm_world, count, status)
  part = 0
  !$acc parallel loop reduction(+:part)
  do item = rank + 1, n, count
    part = part + item
  end do
  call mpi_allreduce(part, total, 1, mpi_real8, mpi_sum, mpi_comm_world, status)
  call mpi_finalize(status)
  if (total /= 0.5d0 * n * (n + 1)) error stop
end program

! SPDX-License-Identifier: GPL-3.0-or-later
