c     A declared common block, seen from two procedures and a routine.
c     { dg-all-parallel }
      program main
      integer n, k, got(100), table(100)
      double precision scale
      common /params/ scale, n, table
c$acc declare create(/params/)
      integer entry
c$acc routine(entry) seq
      call setup
c$acc parallel loop copyout(got)
      do k = 1, 100
         got(k) = entry(k) + n
      end do
      do k = 1, 100
         if (got(k) .ne. 3 * k + 100) stop 1
      end do
      end

      subroutine setup
      integer n, k, table(100)
      double precision scale
      common /params/ scale, n, table
c$acc declare create(/params/)
      scale = 3
      n = 100
c$acc update device(scale, n)
c$acc parallel loop present(table)
      do k = 1, n
         table(k) = k
      end do
      end

      integer function entry(k)
c$acc routine seq
      integer n, k, table(100)
      double precision scale
      common /params/ scale, n, table
c$acc declare create(/params/)
      entry = int(scale) * table(k)
      end

! SPDX-License-Identifier: GPL-3.0-or-later
