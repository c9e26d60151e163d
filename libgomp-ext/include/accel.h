/* The older name of this header under nvc.  */

#include "openacc.h"
