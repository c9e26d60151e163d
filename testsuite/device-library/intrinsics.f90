! Intrinsics that call libgfortran agree with the host's.
! { dg-options "-O0" } { dg-all-parallel }
program main
  implicit none
  real(8) :: found(40)
  integer :: i, modulus

  modulus = 7 + command_argument_count()
  !$acc parallel loop copyout(found)
  do i = 1, 40
    found(i) = arrays(i, 2 + mod(i, 3)) + texts(i)
  end do
  do i = 1, 40
    if (abs(found(i) / (arrays(i, 2 + mod(i, 3)) + texts(i)) - 1) > 1d-12) stop 1
  end do
contains
  real(8) function arrays(seed, n)
    integer, value :: seed, n
    real(8) :: a(n, n), b(n, n)
    real(16) :: quad
    integer :: j, k
    do k = 1, n
      do j = 1, n
        a(j, k) = mod(seed * j + k * k, modulus) + 1
      end do
    end do
    b = matmul(a, a) + cshift(a, 1) + eoshift(a, 1) + spread(a(:, 1), 1, n)
    b = b + unpack(pack(a, a > 3), a > 3, b)
    quad = 1 + 2.0_16**(-100) * seed
    arrays = sum(b) + sum(maxloc(b)) + sum(minloc(a, mask=a > 2)) + seed**n &
             + a(1, 1)**n + abs(cmplx(1, seed, 8)**n) + ishftc(seed, 2, 6) &
             + real((quad - 1) * 2.0_16**100, 8)
  end function arrays

  integer function texts(seed)
    integer, value :: seed
    character(12) :: word
    word = trim(adjustl(repeat(' ', mod(seed, 3)) // 'ab ')) // achar(97 + mod(seed, 4))
    texts = len_trim(word) + index(word, 'bc') + scan(word, 'd')
    select case (word)
    case ('aba':'abb')
      texts = texts + 10
    end select
  end function texts
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
