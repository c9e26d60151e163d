/* Whether the function around a region reads one of its own variables again. */

#ifndef ACCPLUG_TRANSFORM_LIFETIME_H
#define ACCPLUG_TRANSFORM_LIFETIME_H

#include "ir/region.h"

/* What a region does with the data behind one of its parameters.  */
enum parameter_use
{
  USE_WRITES_FIRST, /* It reads only what it has written.  */
  USE_READS,
  USE_KEEPS /* It may leave a pointer to it somewhere.  */
};

/* Whether no caller of SOURCE reads afterwards the array or record that its
   parameter INDEX leads to.  USE_BY tells of this region and of others.  */
bool is_dead_after (
    const region &source, size_t index,
    const std::function<parameter_use (const region &, size_t)> &use_by);

/* Whether a statement that READS accepts can follow CALL, before one that ENDS
   accepts.  */
bool may_follow (gimple *call, const std::function<bool (gimple *)> &reads,
                 const std::function<bool (gimple *)> &ends);

#endif
