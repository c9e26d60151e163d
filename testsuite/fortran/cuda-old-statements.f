c     The host's old statements read device variables as any others do.
c     { dg-options "-fplugin-arg-accplug-cuda -std=legacy" }
      program old
      integer, device :: n, marks(5)
      real, device :: x(2)
      character(4), device :: word
      character(4) copy
      n = 0
      marks = 0
      do 10, while (n .lt. 3)
        n = n + 1
        if (n .eq. 2) goto 10
        marks(n) = 1
   10 continue
      if (n .ne. 3 .or. sum(marks) .ne. 2) stop 1
      x = 5
      if (x(1) - 1.0) 20, 20, 30
   20 stop 2
   30 goto (40, 40, 50), n
   40 stop 3
   50 word = 'ab'
      copy = word
      if (copy .ne. 'ab  ') stop 4
      word = trim(copy) // 'c'
      if (word .ne. 'abc') stop 6
      word = trim(copy)
      if (word .ne. 'ab') stop 7
      word = ''
      if (word .ne. ' ') stop 8
!$cuf kernel do
      do i = 1, 5
        marks(i) = i
      end do
      if (sum(marks) .ne. 15) stop 5
      end

! SPDX-License-Identifier: GPL-3.0-or-later
