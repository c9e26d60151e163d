/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The Fortran front.  It rewrites gfortran's lines before they are parsed, and
   turns the markers in them into nodes once the file has been translated.  */

#ifndef ACCPLUG_FRONT_FORTRAN_FRONT_H
#define ACCPLUG_FRONT_FORTRAN_FRONT_H

/* Does nothing unless the compiler is f951.  */
void fortran_front_register ();

#endif
