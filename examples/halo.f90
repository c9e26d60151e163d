! Diffuse heat around a ring of MPI ranks.  Each step hands the device's own halo
! columns to MPI, so on a GPU this needs a CUDA-aware MPI.
program halo
  use mpi
  use openacc
  implicit none
  integer, parameter :: rows = 4096, all_columns = 240, steps = 100
  real(8), parameter :: turn = 8*atan(1d0)
  real(8), allocatable :: u(:, :), next(:, :)
  real(8) :: decay, error
  integer :: rank, ranks, node, local_rank, left, right, n, i, j, step, status

  call MPI_Init(status)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, status)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, status)
  call MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &
                           node, status)
  call MPI_Comm_rank(node, local_rank, status)
  !$acc set device_num(mod(local_rank, acc_get_num_devices(acc_get_device_type())))
  if (mod(all_columns, ranks) /= 0) error stop 'the number of ranks must divide 240'
  n = all_columns/ranks
  left = modulo(rank - 1, ranks)
  right = modulo(rank + 1, ranks)

  allocate(u(rows, 0:n + 1), next(rows, n))
  do j = 1, n
    u(:, j) = sin(turn*(rank*n + j)/all_columns)
  end do

  !$acc data copy(u) create(next)
  do step = 1, steps
    !$acc host_data use_device(u)
    call MPI_Sendrecv(u(1, n), rows, MPI_REAL8, right, 0, u(1, 0), rows, MPI_REAL8, &
                      left, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, status)
    call MPI_Sendrecv(u(1, 1), rows, MPI_REAL8, left, 1, u(1, n + 1), rows, MPI_REAL8, &
                      right, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE, status)
    !$acc end host_data
    !$acc kernels
    next = (u(:, 0:n - 1) + 2*u(:, 1:n) + u(:, 2:n + 1))/4
    u(:, 1:n) = next
    !$acc end kernels
  end do
  !$acc end data

  ! A sine wave keeps its shape, and shrinks by the same factor in each step.
  decay = ((1 + cos(turn/all_columns))/2)**steps
  error = 0
  do j = 1, n
    do i = 1, rows
      error = max(error, abs(u(i, j) - decay*sin(turn*(rank*n + j)/all_columns)))
    end do
  end do
  if (.not. error < 1d-12) error stop 'wrong'
  if (rank == 0) print '(a, i0, a)', 'right on ', ranks, ' ranks'
  call MPI_Finalize(status)
end program

! SPDX-License-Identifier: GPL-3.0-or-later
