/* nvc's header for the maths of device code, which here is that of math.h.  */

#include <math.h>
