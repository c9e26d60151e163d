! Time loops that swap pointers or allocatables, and a sweep in place.
! { dg-options "-fplugin-arg-accplug-info" }
! { dg-additional-sources support/launches.c }
! { dg-parallel 18 }
! { dg-parallel 35 }
! { dg-parallel 47 }

module steps
  implicit none
contains
  subroutine by_pointers(first, second, count)
    integer, target :: first(:, :), second(:, :)
    integer, pointer :: a(:, :), b(:, :), old(:, :)
    integer :: count, step, i, j
    a => first
    b => second
    do step = 1, count
      !$acc parallel loop collapse(2) present(a, b)
      do j = 2, size(a, 2) - 1 ! { dg-message "3 time steps" }
        do i = 2, size(a, 1) - 1
          b(i, j) = iand(a(i - 1, j) + 3 * a(i + 1, j) + a(i, j - 1) + a(i, j + 1), 255)
        end do
      end do
      old => a
      a => b
      b => old
    end do
  end subroutine

  subroutine by_moves(a, b, count)
    integer, allocatable :: a(:, :), b(:, :), old(:, :)
    integer :: count, step, n
    n = size(a, 1)
    do step = 1, count
      !$acc kernels
      ! { dg-message "3 time steps" .+1 }
      b(2:n-1, 2:n-1) = iand(a(1:n-2, 2:n-1) + 3 * a(3:n, 2:n-1) + a(2:n-1, 1:n-2) + a(2:n-1, 3:n), 255)
      !$acc end kernels
      call move_alloc(a, old)
      call move_alloc(b, a)
      call move_alloc(old, b)
    end do
  end subroutine

  subroutine sweep(a)
    integer :: a(:, :), i, j
    !$acc kernels
    do j = 2, size(a, 2) ! { dg-message "wavefronts" }
      do i = 2, size(a, 1)
        a(i, j) = iand(a(i - 1, j) + 3 * a(i, j - 1) + a(i, j), 255)
      end do
    end do
    !$acc end kernels
  end subroutine
end module

program main
  use openacc
  use steps
  implicit none
  interface
    integer function new_launches() bind(c)
    end function
  end interface
  integer, parameter :: n = 270
  integer, pointer :: p(:, :), q(:, :)
  integer, allocatable :: a(:, :), b(:, :), results(:, :, :, :)
  integer(acc_device_kind) :: device
  integer :: pass, i, launches
  allocate(p(n, n), q(n, n), a(n, n), b(n, n), results(n, n, 4, 2))
  device = acc_get_device_type()
  do pass = 1, 2
    call acc_set_device_type(merge(acc_device_host, device, pass == 1))
    a = reshape([(mod(7 * i, 251), i = 1, n * n)], [n, n])
    b = transpose(a)
    p = a
    q = b
    !$acc data copy(p, q, a, b)
    launches = new_launches()
    call by_pointers(p, q, 8)
    call by_moves(a, b, 10)
    ! A block of three steps is two launches, on a device with its own memory.
    launches = new_launches()
    if (.not. acc_is_present(launches) .and. launches /= 6 + 7) stop 2
    call sweep(a)
    !$acc end data
    results(:, :, :, pass) = reshape([p, q, a, b], [n, n, 4])
  end do
  if (any(results(:, :, :, 1) /= results(:, :, :, 2))) stop 1
end program

! SPDX-License-Identifier: GPL-3.0-or-later
