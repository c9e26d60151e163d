/* The generator of random_number, for kernels on the CPU and host fallbacks. */

#include "common/random.h"
