/* Keep a zero dividend off the slow path of a GPU's division.  */

#ifndef ACCPLUG_DEVICE_DIVISION_H
#define ACCPLUG_DEVICE_DIVISION_H

/* The attribute of a kernel whose iterations have no loops of their own, and so
   mostly wait for memory.  */
#define STREAMING_ATTRIBUTE "accplug streaming"

/* If cfun has that attribute, rewrite its divisions of doubles.  */
void guard_zero_dividends ();

#endif
