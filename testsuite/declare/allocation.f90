! Each way of allocating declared data, from a file that only uses the module.
! { dg-additional-sources support/store.f90 } { dg-all-parallel }
program main
  use store
  use openacc
  implicit none
  integer, parameter :: n = 200
  integer, target :: plain(n)
  integer :: got(n), k
  logical :: separate

  separate = .not. acc_is_present(plain)
  allocate(old(5))
  !$acc update device(old)
  deallocate(old)
  call allocate_dummy(old)
  !$acc parallel loop present(old)
  do k = -1, n
    old(k) = k
  end do
  call move_alloc(old, new)

  factor = 2
  rule%node = [1]
  !$acc update device(factor, rule%node)
  rule%node = [(10 * k, k = 1, n)]
  rule%order = 5
  allocate(rule%levels(2), view(n))
  allocate(rule%levels(2)%weight(n), source=7)
  view = 1
  !$acc update device(rule%node, rule%levels(2)%weight, view)
  !$acc update device(rule)
  call check(1)

  ! A pointer that is only assigned follows the copy that its target has.
  deallocate(view)
  view => plain
  if (separate .and. acc_is_present(plain)) stop 2
  plain = 4
  !$acc data copyin(plain)
  call check(4)
  !$acc end data

  ! Clauses on a component work as they would without the declare.
  allocate(rule%extra(n))
  !$acc update device(factor)
  rule%extra = 8
  !$acc enter data copyin(rule%extra)
  !$acc parallel loop present(rule)
  do k = 1, n
    rule%extra(k) = rule%extra(k) + k
  end do
  !$acc exit data copyout(rule%extra)
  if (any(rule%extra /= [(8 + k, k = 1, n)])) stop 3

  call scratch(n)
  call scratch(2 * n)
contains
  subroutine allocate_dummy(array)
    integer, allocatable :: array(:)
    allocate(array(-1:n))
  end subroutine allocate_dummy

  subroutine check(last)
    integer :: last, k
    !$acc parallel loop copyout(got)
    do k = 1, n
      got(k) = sample(k)
    end do
    if (any(got /= [(2 * (k - 1) + 50 * k + 7 + last, k = 1, n)])) stop 1
  end subroutine check

  subroutine scratch(count)
    integer :: count, k, total, automatic(count)
    integer, allocatable :: work(:)
    type(level) :: local
    !$acc declare create(work, automatic, local)
    allocate(work(count), local%weight(count))
    !$acc parallel loop default(present)
    do k = 1, count
      work(k) = 1
      automatic(k) = 2
      local%weight(k) = 3
    end do
    total = 0
    !$acc parallel loop default(present) reduction(+:total)
    do k = 1, count
      total = total + work(k) + automatic(k) + local%weight(k)
    end do
    if (total /= 6 * count) stop 4
  end subroutine scratch
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
