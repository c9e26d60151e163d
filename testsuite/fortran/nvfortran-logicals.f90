! nvfortran's "==" on logicals, "allocated" of a pointer, and wide queue numbers.
! { dg-all-parallel }
module switches
  implicit none
  type settings
    logical :: moist(3) = [.true., .false., .true.]
    integer, pointer :: order(:) => null(), unused(:) => null()
  end type
  logical :: verbose = .false.
end module

program nvfortran_logicals
  use openacc
  use switches, quiet => verbose
  implicit none
  integer, parameter :: n = 360
  logical, parameter :: same = .true. == .false.
  type(settings) :: s
  logical :: even(n), third(n)
  integer :: kind_of(n), i, total
  integer, pointer :: scalar => null()
  integer(acc_handle_kind) :: stream, queues(2)

  even = [(mod(i, 2) == 0, i = 1, n)]
  third = [(mod(i, 3) == 0, i = 1, n)]
  !$acc parallel loop copyout(kind_of) if(quiet == .false.)
  do i = 1, n
    kind_of(i) = 0
    if (even(i) .EQ. .true.) kind_of(i) = 1
    if (even(i) /= &
        third(i) .and. i > 6) kind_of(i) = kind_of(i) + 2
  end do
  if (any(btest(kind_of, 0) .neqv. even)) error stop 1
  if (count(btest(kind_of, 1)) /= (n - 6)/2) error stop 2
  ! A comparison binds more tightly than .and., .or. and .not. do.
  if (same .or. (quiet == quiet .and. .false.)) error stop 3
10 if (.not. s%moist(2) .ne. (n > 1)) error stop 'a == .true.'
  do concurrent (i = 1:n, even(i) == third(i))
    kind_of(i) = -1
  end do
  if (count(kind_of < 0) /= n/2) error stop 4

  allocate(s%order(10), source=4)
  if (allocated(scalar) .or. .not. allocated(s%order)) error stop 5
  !$acc enter data copyin(s)
  !$acc enter data copyin(s%order) if(allocated(s%order))
  !$acc enter data copyin(s%unused) if(allocated(s%unused))
  total = 0
  !$acc parallel loop reduction(+:total) present(s, s%order)
  do i = 1, 10
    total = total + s%order(i)
  end do
  if (total /= 40) error stop 6

  stream = acc_get_cuda_stream(1)
  if (storage_size(stream) /= 64 .or. stream /= acc_get_cuda_stream(1_8)) error stop 7
  queues = [acc_async_sync, 2_8**32 + 7]
  !$acc parallel loop copyout(kind_of) async(queues(2))
  do i = 1, n
    kind_of(i) = i
  end do
  call acc_wait(queues(2))
  if (kind_of(n) /= n .or. .not. acc_async_test(7)) error stop 8
  if (acc_wait_any(2, queues) /= 2 .or. acc_wait_any(1, [7]) /= 1) error stop 9
end program

! SPDX-License-Identifier: GPL-3.0-or-later
