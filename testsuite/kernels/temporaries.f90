! A procedure's own scratch arrays become private, unless something reads what a
! loop leaves in them.
! { dg-additional-sources support/twice.f90 }
! { dg-options "-fplugin-arg-accplug-info" }

module works
  use twice_module
  implicit none
  type pair
    integer :: low, high(2)
  end type
contains
  subroutine columns(a, b, levels, m)
    integer :: a(:, :), b(:, :), levels(:), m, i, k
    integer :: sized(m), fixed(3), matrix(3, 3)
    integer, allocatable :: held(:)
    type(pair) :: both
    allocate (held(0:m))
    !$acc kernels ! { dg-parallel }
    do i = 1, n ! { dg-message {parallel.*private\(sized\)} }
      if (sqrt(real(a(i, 1))) > 3) then
        do k = 1, m
          sized(k) = a(i, k) * k
        end do
        b(i, 2:m) = sized(2:) - sized(:m - 1)
      end if
    end do
    do i = 1, n ! { dg-message {parallel.*private\(held\)} }
      do k = 1, levels(i)
        held(k) = a(i, k)
      end do
      do k = 1, levels(i)
        a(i, k) = held(levels(i) + 1 - k)
      end do
    end do
    do k = 1, m ! { dg-message "runs in parallel" }
      do i = 1, n ! { dg-message {parallel.*private\(fixed\).*private\(both\)|parallel.*private\(both\).*private\(fixed\)} }
        if (a(i, k) > 7.5) then
          fixed = [i, k, 1]
        else
          fixed = a(i, k)
        end if
        both%high = fixed(:2)
        b(i, k) = b(i, k) + fixed(mod(i, 3) + 1) + both%high(mod(k, 2) + 1)
      end do
    end do
    !$acc end kernels
    !$acc kernels ! { dg-parallel }
    do i = 1, n ! { dg-message {parallel.*private\(matrix\)} }
      matrix = reshape(a(i, :9), [3, 3])
      fixed = matmul(matrix, b(i, :3))
      b(i, 1) = sum(fixed) + maxloc(fixed, 1)
    end do
    !$acc end kernels
  end subroutine

  ! The host, a later construct, and the next round each read what is left.
  subroutine leftovers(a, m)
    integer :: a(:, :), m, i, round, first(m), second(m), third(m)
    third = 5
    do round = 1, 2
      !$acc kernels ! { dg-parallel }
      do i = 1, n
        first = a(i, :m)
        second = first(m:1:-1)
        third(round:) = second(round:)
        a(i, :m) = second + third
      end do
      !$acc end kernels
    end do
    a(1, :m) = first
    !$acc kernels
    a(2, :m) = second
    !$acc end kernels
  end subroutine

  subroutine all_kinds()
    call columns(pool(:, :, 1), pool(:, :, 2), pool(:, 1, 3), n)
    call leftovers(pool(:, :, 4), 33)
  end subroutine
end module

program temporaries
  use works
  call twice('temporaries', all_kinds)
end program

! SPDX-License-Identifier: GPL-3.0-or-later
