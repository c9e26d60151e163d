C Fixed form: sentinels, continuations, tabs, CRLF, sequence numbers,
C labelled and shared terminations, common blocks and implicit types.
C { dg-options "-std=legacy" } { dg-all-parallel }
      PROGRAM FIXED
      INCLUDE 'openacc_lib.h'
      PARAMETER (N = 60, NEST = 2)
      COMMON /WORK/ IA(N,N), IB(N) /OTHER/ IC
      IC = 0
C$ACC DATA COPY(/WORK/)                                                 SEQ00010
*$acc parallel loop col
C     A comment between the lines of one directive.
*$acc+lapse(NEST) pre sent(IA)
      DO 10 J = 1, N
      D O 1 0 I = 1,
     1   N
   10 IA(I,J) = I + 100 * J
      DO 20 K = 1, 2
!$ACC	KERNELS LOOP ! A remark.
	DO 20 I = N, 1, -1
      IB(I) = K
      IF (MOD(I, 2) .EQ. 0) GO TO 20
      IB(I) = -K
   20 CONTINUE
c$acc0parallel loop
c$acc	1 reduction(+:IC)
      DO I = 1, N; IC = IC + IA(I,1) * IB(I); END DO
c$acc end parallel
C$ACC END DATA
      IF (IA(7,9) .NE. 907 .OR. IC .NE. 60) STOP 1
      IF (OPENACC_VERSION .NE. 202506) STOP 2
      END

! SPDX-License-Identifier: GPL-3.0-or-later
